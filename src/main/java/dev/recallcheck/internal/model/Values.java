package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Brings metadata into the one form in which the contract says that it compares. */
public final class Values {
  private final Contract.Fields fields;

  public Values(Contract.Fields fields) {
    this.fields = fields;
  }

  /** Whether the message is its content and no more: a user's, without metadata or tools. */
  public static boolean isBare(Message message) {
    return message.role().equals("user")
        && message.metadata().isEmpty()
        && message.toolCalls().isEmpty()
        && message.toolCallId() == null;
  }

  public static boolean isToolResult(Message message) {
    return message.role().equals("tool");
  }

  public Message message(Message message) {
    return message.metadata().isEmpty()
        ? message
        : message.withMetadata(comparable(message.metadata()));
  }

  public List<Message> messages(List<Message> messages) {
    return messages.stream().map(this::message).toList();
  }

  /** The answer of a user's operation. */
  public @Nullable Object answer(@Nullable Object value) {
    return ValueTree.map(
        value,
        leaf -> {
          if (leaf instanceof Message message) {
            return message(message);
          }
          if (leaf instanceof MemoryRecord record) {
            return record.withMetadata(stored(record.metadata()));
          }
          return leaf instanceof Number number ? number(number) : leaf;
        });
  }

  /** A record's metadata. Vector stores spell "remove this key" as null, so null is absence. */
  public Map<String, @Nullable Object> stored(Map<String, @Nullable Object> metadata) {
    Map<String, @Nullable Object> result = comparable(metadata);
    result.values().removeIf(Objects::isNull);
    return result;
  }

  public Map<String, @Nullable Object> merged(
      Map<String, @Nullable Object> before, Map<String, @Nullable Object> given) {
    Map<String, @Nullable Object> result = new LinkedHashMap<>(before);
    result.putAll(given);
    return stored(result);
  }

  private Map<String, @Nullable Object> comparable(Map<String, @Nullable Object> metadata) {
    Map<String, @Nullable Object> result = map(metadata);
    result.keySet().removeAll(fields.addedKeys());
    return result;
  }

  private Map<String, @Nullable Object> map(Map<?, ?> map) {
    Map<String, @Nullable Object> result = new LinkedHashMap<>();
    map.forEach((key, value) -> result.put(String.valueOf(key), value(value)));
    return result;
  }

  private @Nullable Object value(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map(map);
    }
    if (value instanceof List<?> list) {
      List<@Nullable Object> items = new ArrayList<>();
      list.forEach(item -> items.add(value(item)));
      return items;
    }
    return value instanceof Number number ? number(number) : value;
  }

  /** Whether no neighbour of this number can round to it, and it rounds to itself. */
  public boolean comparesExactly(Number number) {
    double value = number.doubleValue();
    return switch (fields.numbers()) {
      case EXACT -> number instanceof Long || Math.abs(value) < 0x1p53;
      case DOUBLE -> Math.abs(value) < 0x1p53;
      case FLOAT -> Math.abs(value) < 0x1p24 && number.floatValue() == value;
    };
  }

  /** A long if the value is a whole number that fits, so that 1 equals 1.0; else a double. */
  public Number number(Number number) {
    if (fields.numbers() == Contract.Numbers.EXACT && !(number instanceof Double)) {
      try {
        return new BigDecimal(number.toString()).longValueExact();
      } catch (ArithmeticException | NumberFormatException notWhole) {
        return number.doubleValue();
      }
    }
    double value =
        fields.numbers() == Contract.Numbers.FLOAT ? number.floatValue() : number.doubleValue();
    if (value == Math.rint(value) && Math.abs(value) < 0x1p63) {
      return (long) value;
    }
    return value;
  }
}
