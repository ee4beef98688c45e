package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one JSON spelling of messages, records and queries. */
public final class ValueJson {
  static final List<String> RECORD_KEYS = List.of("id", "text", "metadata");
  static final List<String> QUERY_KEYS = List.of("query", "k", "filter", "minScore");

  private ValueJson() {}

  /**
   * An argument, or an item of an answer, in maps and lists that a JSON writer takes.
   *
   * @param brief whether a message that is only its content is a bare string
   */
  public static Object write(Object value, boolean brief) {
    if (value instanceof List<?> items) {
      return items.stream().map(item -> write(item, brief)).toList();
    }
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    if (value instanceof Message message) {
      if (brief && Values.isBare(message)) {
        return message.content();
      }
      json.put("role", message.role());
      json.put("content", message.content());
      json.put("metadata", message.metadata());
      json.put("toolCalls", message.toolCalls().isEmpty() ? null : message.toolCalls());
      json.put("toolCallId", message.toolCallId());
    } else if (value instanceof MemoryRecord record) {
      return write(new Hit(record), brief);
    } else if (value instanceof Hit hit) {
      json.put("id", hit.record().id());
      json.put("text", hit.record().text());
      json.put("metadata", hit.record().metadata());
      json.put("score", hit.score());
    } else if (value instanceof Query query) {
      json.put("query", query.text());
      json.put("k", query.k());
      json.put("filter", query.filter().isEmpty() ? null : write(query.filter(), brief));
      json.put("minScore", query.minScore());
    } else if (value instanceof Condition condition) {
      json.put("key", condition.key());
      json.put("comparison", Words.of(condition.comparison()));
      json.put("value", condition.value());
    } else {
      return value;
    }
    json.values().removeIf(Objects::isNull);
    return json;
  }

  public static Node filled(Node list) {
    if (list.list().isEmpty()) {
      throw list.error(list.name() + " is empty");
    }
    return list;
  }

  static Query query(Node json) {
    List<Condition> filter = new ArrayList<>();
    for (Node one : items(json, "filter")) {
      one.only("key", "comparison", "value");
      filter.add(
          new Condition(
              one.required("key").text(),
              one.required("comparison").choice(Condition.Comparison.class),
              one.required("value").scalar()));
    }
    Double minScore = number(json, "minScore", 1);
    return new Query(
        json.required("query").text(), json.required("k").atLeast(1), filter, minScore);
  }

  static List<MemoryRecord> records(Node list) {
    return list.list().stream().map(json -> record(json.only("id", "text", "metadata"))).toList();
  }

  static MemoryRecord record(Node json) {
    return record(json, Node::text);
  }

  private static MemoryRecord record(Node json, Function<Node, String> text) {
    String id = json.required("id").text();
    return new MemoryRecord(id, text.apply(json.required("text")), metadata(json));
  }

  /** A record as a layer answered it, whose text must be text. */
  static Hit hit(Node json) {
    return new Hit(record(json, Node::string), number(json, "score", Double.MAX_VALUE));
  }

  static List<Message> messages(Node list) {
    return list.list().stream()
        .map(json -> json.isMap() ? message(onlyMessageKeys(json)) : Message.of(json.text()))
        .toList();
  }

  private static Message message(Node json) {
    return message(json, json.required("role").text(), Node::text);
  }

  /** A message as a layer answered it, whose content must be text. */
  static Message answeredMessage(Node json) {
    return json.value() instanceof String content
        ? Message.of(content)
        : message(json, json.optional("role").map(Node::string).orElse("user"), Node::string);
  }

  private static Message message(Node json, String role, Function<Node, String> text) {
    List<ToolCall> calls = items(json, "toolCalls").stream().map(ValueJson::toolCall).toList();
    // Chat APIs give null for the content of a message that only calls tools.
    boolean silent = !calls.isEmpty() && json.optional("content").isEmpty();
    return new Message(
        role,
        silent ? "" : text.apply(json.required("content")),
        metadata(json),
        calls,
        json.optional("toolCallId").map(text).orElse(null));
  }

  static Node onlyMessageKeys(Node message) {
    message.only("role", "content", "metadata", "toolCalls", "toolCallId");
    items(message, "toolCalls").forEach(call -> call.only("id", "name", "arguments"));
    return message;
  }

  private static ToolCall toolCall(Node json) {
    return new ToolCall(
        json.required("id").text(),
        json.required("name").text(),
        json.required("arguments").text());
  }

  private static @Nullable Double number(Node json, String key, double bound) {
    return json.optional(key).map(node -> node.number(-bound, bound)).orElse(null);
  }

  private static List<Node> items(Node json, String key) {
    return json.optional(key).map(Node::list).orElse(List.of());
  }

  private static Map<String, @Nullable Object> metadata(Node json) {
    return json.optional("metadata").map(Node::plainMap).orElseGet(LinkedHashMap::new);
  }

  public static @Nullable String text(Node json, String key) {
    return json.optional(key).map(Node::text).orElse(null);
  }
}
