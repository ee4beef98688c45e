package dev.recallcheck.internal.format;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * Writes JSON, and binds records. What it writes is all ASCII, so that no value can act on a
 * terminal or depend on an encoding.
 */
public final class Json {
  private static final JsonFactory ASCII =
      JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  /** Apart, since it takes longer to make than a short command takes to run. */
  private static final class Binding {
    static final ObjectMapper MAPPER =
        JsonMapper.builder(ASCII.copy())
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
            .build();
  }

  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static JsonNode tree(Object value) {
    return Binding.MAPPER.valueToTree(value);
  }

  /**
   * Reads back what {@link #tree} made of a record. The file may come from anywhere, so each text
   * is made visible again.
   */
  public static <T> T bind(Node node, Class<T> type) {
    try {
      return Binding.MAPPER.treeToValue(
          withTexts(Binding.MAPPER.valueToTree(node.plain()), Show::visible), type);
    } catch (JsonProcessingException e) {
      throw node.error(node.name() + " is not as this version of RecallCheck writes it");
    }
  }

  /** A user's value as {@link Node#plain} would read it from a report; empty if it is no JSON. */
  public static Optional<Object> plain(Object value) {
    try {
      String text = Binding.MAPPER.writeValueAsString(List.of(value));
      return Optional.ofNullable(Documents.json(text, "", FileType.REPORT).list().get(0).plain());
    } catch (JsonProcessingException | SetupException e) {
      return Optional.empty();
    }
  }

  /** The reverse of {@link #plain}; empty if the value does not fit the class. */
  public static <T> Optional<T> convert(Object plain, Class<T> type) {
    try {
      return Optional.ofNullable(
          Binding.MAPPER.readValue(Binding.MAPPER.writeValueAsString(plain), type));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  /** A copy in which each text and each key is changed. */
  public static JsonNode withTexts(JsonNode json, UnaryOperator<String> change) {
    if (json.isArray()) {
      ArrayNode list = JsonNodeFactory.instance.arrayNode();
      json.forEach(item -> list.add(withTexts(item, change)));
      return list;
    }
    if (json.isObject()) {
      ObjectNode map = object();
      json.fieldNames()
          .forEachRemaining(key -> map.set(change.apply(key), withTexts(json.get(key), change)));
      return map;
    }
    return json.isTextual() ? TextNode.valueOf(change.apply(json.textValue())) : json;
  }

  public static String line(JsonNode json) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = ASCII.createGenerator(text);
        JsonParser tokens = json.traverse()) {
      tokens.nextToken();
      out.copyCurrentStructure(tokens);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** The same line for equal values, whatever the order of their keys. */
  public static String canonical(JsonNode json) {
    try {
      return Binding.MAPPER
          .writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .writeValueAsString(Binding.MAPPER.convertValue(json, Object.class));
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
        .forEachRemaining(key -> lines.add("  \"" + key + "\": " + itemToALine(json.get(key))));
    return lines.toString();
  }

  private static String itemToALine(JsonNode value) {
    if (!value.isArray() || value.isEmpty()) {
      return line(value);
    }
    StringJoiner items = new StringJoiner(",\n    ", "[\n    ", "\n  ]");
    value.forEach(item -> items.add(line(item)));
    return items.toString();
  }
}
