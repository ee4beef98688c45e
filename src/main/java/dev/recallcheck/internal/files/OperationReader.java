package dev.recallcheck.internal.files;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the one JSON spelling of an operation. */
public final class OperationReader {
  private static final List<String> SCOPE = List.of("op", "user", "session", "agent");

  private OperationReader() {}

  /**
   * Reads an operation from a map.
   *
   * @param otherKeys the keys that may stand beside the operation's own
   */
  public static Operation read(Node node, Memory memory, List<String> otherKeys) {
    OperationType kind = kind(node, memory, otherKeys);
    List<String> scope = memory == Memory.CONVERSATION ? List.of("op", "user", "session") : SCOPE;
    node.only(
        Stream.of(scope, arguments(kind), otherKeys).flatMap(List::stream).toArray(String[]::new));
    Caller caller =
        new Caller(
            node.required("user").text(),
            memory == Memory.CONVERSATION ? node.required("session").text() : text(node, "session"),
            text(node, "agent"));
    return switch (kind) {
      case APPEND -> new Operation.Append(caller, messages(filled(node.required("messages"))));
      case HISTORY, LAST ->
          new Operation.ReadHistory(
              caller, node.optional("last").map(n -> n.atLeast(0)).orElse(null));
      case REPLACE -> new Operation.Replace(caller, null, messages(node.required("messages")));
      case REPLACE_IF ->
          new Operation.Replace(
              caller, messages(node.required("expected")), messages(node.required("messages")));
      case PUT -> new Operation.Put(caller, record(node));
      case SHARE ->
          new Operation.Put(
              caller,
              record(node),
              filled(node.required("readers")).list().stream().map(Node::text).toList());
      case PUT_ALL ->
          new Operation.PutAll(
              caller,
              filled(node.required("records")).list().stream()
                  .map(n -> record(n.only("id", "text", "metadata")))
                  .toList());
      case SEARCH -> new Operation.Search(caller, query(node));
      case UPDATE -> update(node, caller);
      case GET, DELETE -> new Operation.ById(kind, caller, node.required("id").text());
      case CLEAR, POP, LIST, DELETE_ALL -> new Operation.Whole(kind, caller);
    };
  }

  /** The kind that a map names, which must be of this memory if one is given. */
  static OperationType kind(Node node, @Nullable Memory memory, List<String> otherKeys) {
    if (node.entry("op").isEmpty()) {
      // It may only be misspelt.
      node.only(
          Stream.concat(
                  Stream.of(SCOPE, otherKeys),
                  Stream.of(OperationType.values()).map(OperationReader::arguments))
              .flatMap(List::stream)
              .distinct()
              .toArray(String[]::new));
    }
    Node op = node.required("op");
    Predicate<OperationType> fits = kind -> memory == null || kind.memory() == memory;
    return OperationType.named(op.text())
        .filter(fits)
        .orElseThrow(
            () ->
                op.error(
                    Show.quoted(op.text())
                        + " is not an operation"
                        + (memory == null ? "" : " of " + Words.of(memory) + " memory")
                        + Words.suggestion(
                            op.text(),
                            Stream.of(OperationType.values())
                                .filter(fits)
                                .map(OperationType::spelling)
                                .toList())));
  }

  private static List<String> arguments(OperationType kind) {
    return switch (kind) {
      case APPEND, REPLACE -> List.of("messages");
      case HISTORY, LAST -> List.of("last");
      case REPLACE_IF -> List.of("expected", "messages");
      case PUT, UPDATE -> List.of("id", "text", "metadata");
      case SHARE -> List.of("id", "text", "metadata", "readers");
      case PUT_ALL -> List.of("records");
      case SEARCH -> List.of("query", "k", "filter", "minScore");
      case GET, DELETE -> List.of("id");
      case CLEAR, POP, LIST, DELETE_ALL -> List.of();
    };
  }

  static Node filled(Node list) {
    if (list.list().isEmpty()) {
      throw list.error(list.name() + " is empty");
    }
    return list;
  }

  private static Operation update(Node node, Caller caller) {
    String text = text(node, "text");
    Map<String, @Nullable Object> metadata =
        node.optional("metadata").map(Node::plainMap).orElse(null);
    if (text == null && metadata == null) {
      throw node.error("an update needs text or metadata");
    }
    return new Operation.Update(caller, node.required("id").text(), text, metadata);
  }

  private static Query query(Node node) {
    List<Condition> filter = new ArrayList<>();
    for (Node one : node.optional("filter").map(Node::list).orElse(List.of())) {
      one.only("key", "comparison", "value");
      filter.add(
          new Condition(
              one.required("key").text(),
              one.required("comparison").choice(Condition.Comparison.class),
              one.required("value").scalar()));
    }
    Double minScore = node.optional("minScore").map(n -> n.number(-1, 1)).orElse(null);
    return new Query(
        node.required("query").text(), node.required("k").atLeast(1), filter, minScore);
  }

  private static MemoryRecord record(Node node) {
    return new MemoryRecord(
        node.required("id").text(), node.required("text").text(), metadata(node));
  }

  private static List<Message> messages(Node list) {
    return list.list().stream()
        .map(node -> node.isMap() ? message(node) : Message.of(node.text()))
        .toList();
  }

  private static Message message(Node node) {
    List<ToolCall> calls = onlyMessageKeys(node).stream().map(OperationReader::toolCall).toList();
    return new Message(
        node.required("role").text(),
        node.required("content").text(),
        metadata(node),
        calls,
        text(node, "toolCallId"));
  }

  /** Refuses keys that a message does not have, and returns its tool calls. */
  static List<Node> onlyMessageKeys(Node message) {
    message.only("role", "content", "metadata", "toolCalls", "toolCallId");
    List<Node> calls = message.optional("toolCalls").map(Node::list).orElse(List.of());
    calls.forEach(call -> call.only("id", "name", "arguments"));
    return calls;
  }

  static ToolCall toolCall(Node node) {
    return new ToolCall(
        node.required("id").text(),
        node.required("name").text(),
        node.required("arguments").text());
  }

  static Map<String, @Nullable Object> metadata(Node node) {
    return node.optional("metadata").map(Node::plainMap).orElseGet(LinkedHashMap::new);
  }

  private static @Nullable String text(Node node, String key) {
    return node.optional(key).map(Node::text).orElse(null);
  }
}
