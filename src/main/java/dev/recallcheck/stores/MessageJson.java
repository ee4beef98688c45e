package dev.recallcheck.stores;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.stores.internal.ExactJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The stored form of a message. Version and role come first, where the write script reads them. */
final class MessageJson {
  /** All that the stored form carries. */
  static final Set<Feature> FEATURES =
      Set.of(
          Feature.ROLES,
          Feature.TOOL_CALLS,
          Feature.STRING_METADATA,
          Feature.INTEGER_METADATA,
          Feature.FRACTION_METADATA,
          Feature.BOOLEAN_METADATA,
          Feature.LIST_METADATA,
          Feature.NESTED_METADATA);

  private static final int VERSION = 1;

  private MessageJson() {}

  static String encode(Message message) {
    return ExactJson.write(tree(message));
  }

  static Message decode(String stored) {
    JsonNode node = ExactJson.read(stored);
    if (node.path("v").asInt() != VERSION) {
      throw new IllegalStateException(
          "a stored message has format %s, and only %s is known".formatted(node.get("v"), VERSION));
    }
    List<ToolCall> calls = new ArrayList<>();
    for (JsonNode call : node.path("toolCalls")) {
      calls.add(
          new ToolCall(
              call.path("id").textValue(),
              call.path("name").textValue(),
              call.path("arguments").textValue()));
    }
    return new Message(
        node.path("role").textValue(),
        node.path("content").textValue(),
        ExactJson.toMetadata(node.path("metadata")),
        calls,
        node.path("toolCallId").textValue());
  }

  static boolean sameValues(List<Message> left, List<Message> right) {
    return left.size() == right.size()
        && IntStream.range(0, left.size())
            .allMatch(i -> ExactJson.sameValue(tree(left.get(i)), tree(right.get(i))));
  }

  private static ObjectNode tree(Message message) {
    ObjectNode node =
        ExactJson.object()
            .put("v", VERSION)
            .put("role", message.role())
            .put("content", message.content());
    if (!message.metadata().isEmpty()) {
      node.set("metadata", ExactJson.fromMetadata(message.metadata()));
    }
    if (!message.toolCalls().isEmpty()) {
      node.putPOJO("toolCalls", message.toolCalls());
    }
    if (message.toolCallId() != null) {
      node.put("toolCallId", message.toolCallId());
    }
    return node;
  }
}
