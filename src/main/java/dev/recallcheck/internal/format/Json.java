package dev.recallcheck.internal.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.Map;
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
    return write(MAPPER.writer(), json);
  }

  /** The same line for equal values, whatever the order of their keys. */
  public static String canonical(JsonNode json) {
    return write(MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED), json);
  }

  private static String write(ObjectWriter writer, JsonNode json) {
    try {
      return writer.writeValueAsString(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A key to a line, and an item of a list to a line: short enough to read, and to compare in git.
   */
  public static String document(ObjectNode json) {
    StringJoiner lines = new StringJoiner(",\n", "{\n", "\n}\n");
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      JsonNode value = entry.getValue();
      String text = value.isArray() && !value.isEmpty() ? itemToALine(value) : line(value);
      lines.add("  \"" + entry.getKey() + "\": " + text);
    }
    return lines.toString();
  }

  private static String itemToALine(JsonNode list) {
    StringJoiner items = new StringJoiner(",\n    ", "[\n    ", "\n  ]");
    list.forEach(item -> items.add(line(item)));
    return items.toString();
  }
}
