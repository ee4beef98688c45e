package dev.recallcheck.internal.embeddings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.WordEmbedder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** The requests and answers of OpenAI's embeddings API. */
final class Embeddings {
  private static final int MOST_DIMENSIONS = 8192;

  private enum Encoding {
    FLOAT,
    BASE64
  }

  private Embeddings() {}

  /** Throws {@link SetupException} with the cause, if the request is bad. */
  static JsonNode answer(String body) {
    Node request = Documents.json(body, "", FileType.REQUEST);
    String model = request.optional("model").map(Node::text).orElse("");
    Embedder embedder = model.isEmpty() ? WordEmbedder.FIRST : new WordEmbedder(model);
    int least = embedder.dimensions();
    Optional<Node> asked = request.optional("dimensions");
    int dimensions = asked.map(count -> (int) count.whole(least, MOST_DIMENSIONS)).orElse(least);
    Optional<Node> format = request.optional("encoding_format");
    Encoding encoding = format.map(word -> word.choice(Encoding.class)).orElse(Encoding.FLOAT);
    ObjectNode answer = Json.object().put("object", "list");
    ArrayNode data = answer.put("model", embedder.model()).putArray("data");
    long tokens = 0;
    Node input = request.required("input");
    for (Node item : input.value() instanceof List ? input.list() : List.of(input)) {
      if (item.value() instanceof Number || item.value() instanceof List) {
        throw item.error(
            "input must be text, not token numbers; in LangChain, set check_embedding_ctx_length=False");
      }
      // Zeros on the end change no similarity.
      float[] vector = Arrays.copyOf(embedder.embed(item.string()), dimensions);
      ObjectNode entry = data.addObject().put("object", "embedding").put("index", data.size() - 1);
      entry.set("embedding", Json.tree(encoding == Encoding.BASE64 ? base64(vector) : vector));
      tokens += item.string().length() / 4 + 1;
    }
    answer.putObject("usage").put("prompt_tokens", tokens).put("total_tokens", tokens);
    return answer;
  }

  static JsonNode error(String message) {
    ObjectNode answer = Json.object();
    answer.putObject("error").put("message", message).put("type", "invalid_request_error");
    return answer;
  }

  private static String base64(float[] vector) {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(vector);
    return Base64.getEncoder().encodeToString(bytes.array());
  }
}
