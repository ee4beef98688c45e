package dev.recallcheck.internal.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Writes JSON. It is all ASCII, so that no value can act on a terminal or depend on an encoding.
 */
public final class Json {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static JsonNode tree(Object value) {
    return MAPPER.valueToTree(value);
  }

  public static String line(JsonNode json) {
    try {
      return MAPPER.writeValueAsString(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text under a key of a JSON object. */
  public static Optional<String> textUnder(String key, String json) throws JsonProcessingException {
    return Optional.ofNullable(MAPPER.readTree(json).path(key).textValue());
  }

  /** The same line for equal values, whatever the order of their keys. */
  public static String canonical(JsonNode json) {
    try {
      return MAPPER
          .writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .writeValueAsString(MAPPER.treeToValue(json, Object.class));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A key to a line, and an item of a list to a line: short enough to read, and to compare in git.
   */
  public static String document(ObjectNode json) {
    StringJoiner lines = new StringJoiner(",\n", "{\n", "\n}\n");
    json.fieldNames()
        .forEachRemaining(
            key -> {
              JsonNode value = json.get(key);
              StringJoiner items =
                  new StringJoiner(",\n    ", "[\n    ", "\n  ]").setEmptyValue("[]");
              if (value.isArray()) {
                value.forEach(item -> items.add(line(item)));
              }
              lines.add("  \"" + key + "\": " + (value.isArray() ? items.toString() : line(value)));
            });
    return lines.toString();
  }
}
