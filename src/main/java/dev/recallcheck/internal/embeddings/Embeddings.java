package dev.recallcheck.internal.embeddings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.internal.model.WordEmbedder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** The requests and answers of OpenAI's embeddings API. */
final class Embeddings {
  private static final int MOST_DIMENSIONS = 8192;
  private static final ObjectMapper JSON = new ObjectMapper();

  private Embeddings() {}

  /** Throws {@link IllegalArgumentException} with the cause, if the request is bad. */
  static JsonNode answer(byte[] body) {
    JsonNode request = parse(body);
    String model = request.hasNonNull("model") ? request.get("model").asText() : "";
    Embedder embedder = model.isEmpty() ? WordEmbedder.FIRST : new WordEmbedder(model);
    int dimensions = dimensions(request, embedder);
    boolean base64 = wantsBase64(request);
    ObjectNode answer = JSON.createObjectNode().put("object", "list");
    ArrayNode data = answer.put("model", embedder.model()).putArray("data");
    long tokens = 0;
    for (String text : texts(request.path("input"))) {
      // Zeros on the end change no similarity.
      float[] vector = Arrays.copyOf(embedder.embed(text), dimensions);
      ObjectNode item = data.addObject().put("object", "embedding").put("index", data.size() - 1);
      item.set("embedding", base64 ? JSON.valueToTree(packed(vector)) : JSON.valueToTree(vector));
      tokens += text.length() / 4 + 1;
    }
    answer.putObject("usage").put("prompt_tokens", tokens).put("total_tokens", tokens);
    return answer;
  }

  static JsonNode error(String message) {
    ObjectNode answer = JSON.createObjectNode();
    answer.putObject("error").put("message", message).put("type", "invalid_request_error");
    return answer;
  }

  private static JsonNode parse(byte[] body) {
    try {
      return JSON.readTree(body);
    } catch (IOException e) {
      throw new IllegalArgumentException("the request is not valid JSON", e);
    }
  }

  private static List<String> texts(JsonNode input) {
    List<String> texts = new ArrayList<>();
    for (JsonNode item : input.isArray() ? input : List.of(input)) {
      if (item.isNumber() || item.isArray()) {
        throw new IllegalArgumentException(
            "input must be text, not token numbers; in LangChain, set check_embedding_ctx_length=False");
      }
      if (!item.isTextual()) {
        throw new IllegalArgumentException("input must be a text or a list of texts");
      }
      texts.add(item.textValue());
    }
    return texts;
  }

  private static int dimensions(JsonNode request, Embedder embedder) {
    int least = embedder.dimensions();
    int asked = request.hasNonNull("dimensions") ? request.get("dimensions").asInt() : least;
    if (asked < least || asked > MOST_DIMENSIONS) {
      throw new IllegalArgumentException(
          "dimensions must be from " + least + " to " + MOST_DIMENSIONS);
    }
    return asked;
  }

  private static boolean wantsBase64(JsonNode request) {
    String format =
        request.hasNonNull("encoding_format") ? request.get("encoding_format").asText() : "float";
    if (!format.equals("float") && !format.equals("base64")) {
      throw new IllegalArgumentException("encoding_format must be float or base64");
    }
    return format.equals("base64");
  }

  private static String packed(float[] vector) {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(vector);
    return Base64.getEncoder().encodeToString(bytes.array());
  }
}
