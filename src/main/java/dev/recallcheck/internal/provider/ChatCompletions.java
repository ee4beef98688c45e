package dev.recallcheck.internal.provider;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The requests and answers of OpenAI's chat completions API. */
final class ChatCompletions {
  static final String MODEL = "recallcheck-chat";

  private ChatCompletions() {}

  /** Throws {@link SetupException} with the cause, if the request is bad. */
  static ApiReply answer(Node request, ReplyShape shape, boolean delayable) {
    if (request
        .optional("tool_choice")
        .filter(c -> c.isMap() || c.text().equals("required"))
        .isPresent()) {
      throw new ApiReply.Unsupported(
          "the layer makes the chat model call a tool, which it cannot do. Let the framework ask for JSON instead");
    }
    List<String> prompt = new ArrayList<>();
    request.required("messages").list().forEach(message -> addTexts(message.plain(), prompt));
    List<String> tokens = shape.tokens(String.join("\n", prompt));
    boolean json =
        request
            .optional("response_format")
            .filter(format -> format.required("type").text().startsWith("json"))
            .isPresent();
    String reply = shape.reply(tokens, json);
    ProviderExchange exchange = ProviderExchange.chat(tokens, reply, delayable);
    String model = request.optional("model").map(Node::text).orElse(MODEL);
    if (request.flag("stream")) {
      return new ApiReply(exchange, "text/event-stream", events(model, reply));
    }
    ObjectNode answer = completion("chat.completion", model, "message", message(reply), "stop");
    long read = prompt.stream().mapToLong(Embeddings::tokensIn).sum();
    long written = Embeddings.tokensIn(reply);
    answer
        .putObject("usage")
        .put("prompt_tokens", read)
        .put("completion_tokens", written)
        .put("total_tokens", read + written);
    return new ApiReply(exchange, ApiReply.JSON, answer.toString());
  }

  /** A message has text in its content, in the parts of that, and in its tool calls. */
  private static void addTexts(@Nullable Object value, List<String> texts) {
    if (value instanceof Map<?, ?> fields) {
      fields.values().forEach(field -> addTexts(field, texts));
    } else if (value instanceof List<?> items) {
      items.forEach(item -> addTexts(item, texts));
    } else if (value instanceof String text) {
      texts.add(text);
    }
  }

  /** Word by word, so that a client which loses a piece loses a token. */
  private static String events(String model, String reply) {
    List<ObjectNode> deltas = new ArrayList<>(List.of(message("")));
    Stream.of(reply.split("(?= )")).forEach(word -> deltas.add(Json.object().put("content", word)));
    deltas.add(Json.object());
    StringBuilder events = new StringBuilder();
    for (ObjectNode delta : deltas) {
      ObjectNode chunk =
          completion(
              "chat.completion.chunk", model, "delta", delta, delta.isEmpty() ? "stop" : null);
      events.append("data: ").append(chunk).append("\n\n");
    }
    return events + "data: [DONE]\n\n";
  }

  private static ObjectNode message(String content) {
    return Json.object().put("role", "assistant").put("content", content);
  }

  private static ObjectNode completion(
      String object, String model, String key, ObjectNode message, @Nullable String finish) {
    ObjectNode answer = Json.object().put("id", "chatcmpl-0").put("object", object);
    ArrayNode choices = answer.put("created", 0).put("model", model).putArray("choices");
    choices.addObject().put("index", 0).put("finish_reason", finish).set(key, message);
    return answer;
  }
}
