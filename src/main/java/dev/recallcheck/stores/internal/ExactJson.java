package dev.recallcheck.stores.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON that gives back exactly what it was given. */
public final class ExactJson {
  // Plain ASCII survives every charset, even where the text holds half of a surrogate pair.
  private static final ObjectMapper MAPPER =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
  private static final TypeReference<Map<String, @Nullable Object>> MAP = new TypeReference<>() {};

  private ExactJson() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static String write(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("cannot be written as JSON: " + e.getOriginalMessage(), e);
    }
  }

  public static JsonNode read(String json) {
    try {
      return MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Converts metadata, and refuses any value that would not read back as itself. */
  public static JsonNode fromMetadata(Map<String, @Nullable Object> metadata) {
    requireJson(metadata);
    return MAPPER.valueToTree(metadata);
  }

  /** The entries of an object; none for null or a missing node. */
  public static Map<String, @Nullable Object> toMetadata(JsonNode node) {
    return node.isObject() ? MAPPER.convertValue(node, MAP) : Map.of();
  }

  /** Equality that ignores the order of keys, and whether a number is written 1 or 1.0. */
  public static boolean sameValue(JsonNode left, JsonNode right) {
    return left.equals(
        (a, b) ->
            a.isNumber() && b.isNumber()
                ? compare(a.numberValue(), b.numberValue())
                : Boolean.compare(a.equals(b), true),
        right);
  }

  /** Orders finite numbers exactly: as doubles, neighbouring integers above 2^53 would be equal. */
  public static int compare(Number left, Number right) {
    return exact(left).compareTo(exact(right));
  }

  private static BigDecimal exact(Number number) {
    return number instanceof Double || number instanceof Float
        ? new BigDecimal(number.doubleValue())
        : new BigDecimal(number.toString());
  }

  private static void requireJson(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      map.values().forEach(ExactJson::requireJson);
    } else if (value instanceof List<?> list) {
      list.forEach(ExactJson::requireJson);
    } else if (!(value == null
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Long
        || value instanceof Integer
        || (value instanceof Double number && Double.isFinite(number)))) {
      throw new IllegalArgumentException(
          "metadata holds %s (%s), which JSON cannot keep"
              .formatted(value, value.getClass().getSimpleName()));
    }
  }
}
