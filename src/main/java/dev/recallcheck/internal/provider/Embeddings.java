package dev.recallcheck.internal.provider;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.WordEmbedder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The requests and answers of OpenAI's embeddings API. */
public final class Embeddings {
  private static final int MOST_DIMENSIONS = 8192;
  private static final int MOST_TOKENS = 8192;
  private static final int MOST_TEXTS = 2048;
  private static final Pattern DEPLOYMENT = Pattern.compile("/deployments/([^/]+)/");

  private enum Encoding {
    FLOAT,
    BASE64
  }

  private Embeddings() {}

  /** Why OpenAI's embedder would refuse these texts, if it would. */
  public static Optional<String> refusal(Collection<String> texts) {
    if (texts.isEmpty() || texts.contains("")) {
      return Optional.of("input cannot be empty");
    }
    if (texts.size() > MOST_TEXTS) {
      return Optional.of("input may have at most " + MOST_TEXTS + " texts");
    }
    return texts.stream().anyMatch(text -> tokensIn(text) > MOST_TOKENS)
        ? Optional.of("a text may have at most " + MOST_TOKENS + " tokens")
        : Optional.empty();
  }

  /** The usual estimate, of four characters to a token. */
  static long tokensIn(String text) {
    return (text.length() + 3L) / 4;
  }

  /**
   * Throws {@link SetupException} with the cause, if the request is bad.
   *
   * @param path on Azure, it names the model in the place of the request
   */
  static ApiReply answer(Node request, String path, boolean strict, boolean delayable) {
    Embedder embedder =
        request
            .optional("model")
            .map(Node::text)
            .filter(model -> !model.isEmpty())
            .or(() -> DEPLOYMENT.matcher(path).results().map(name -> name.group(1)).findFirst())
            .map(WordEmbedder::new)
            .orElse(WordEmbedder.FIRST);
    int least = embedder.dimensions();
    Optional<Node> asked = request.optional("dimensions");
    int dimensions = asked.map(count -> (int) count.whole(least, MOST_DIMENSIONS)).orElse(least);
    Optional<Node> format = request.optional("encoding_format");
    Encoding encoding = format.map(word -> word.choice(Encoding.class)).orElse(Encoding.FLOAT);
    List<String> texts = texts(request.required("input"));
    Optional<String> refusal = strict ? refusal(texts) : Optional.empty();
    if (refusal.isPresent()) {
      throw request.error(refusal.get());
    }
    ObjectNode answer = Json.object().put("object", "list");
    ArrayNode data = answer.put("model", embedder.model()).putArray("data");
    for (String text : texts) {
      // Zeros on the end change no similarity.
      float[] vector = Arrays.copyOf(embedder.embed(text), dimensions);
      ObjectNode entry = data.addObject().put("object", "embedding").put("index", data.size() - 1);
      entry.set("embedding", Json.tree(encoding == Encoding.BASE64 ? base64(vector) : vector));
    }
    long tokens = texts.stream().mapToLong(Embeddings::tokensIn).sum();
    answer.putObject("usage").put("prompt_tokens", tokens).put("total_tokens", tokens);
    return new ApiReply(
        ProviderExchange.embedding(texts, delayable), ApiReply.JSON, answer.toString());
  }

  private static List<String> texts(Node input) {
    List<Node> items = input.value() instanceof List ? input.list() : List.of(input);
    if (items.stream()
        .anyMatch(item -> item.value() instanceof Number || item.value() instanceof List)) {
      throw new ApiReply.Unsupported(
          "the layer sends the embedder token arrays, and it takes only text. In LangChain, set check_embedding_ctx_length=False");
    }
    return items.stream().map(Node::string).toList();
  }

  private static String base64(float[] vector) {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(vector);
    return Base64.getEncoder().encodeToString(bytes.array());
  }
}
