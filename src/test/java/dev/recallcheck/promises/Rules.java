package dev.recallcheck.promises;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.format.Words;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an embedded test layer really does, whatever its contract says. */
record Rules(Map<String, String> values) {
  /** From words such as {@code window=5 ignores=roles}. */
  static Rules of(String words) {
    return new Rules(
        Stream.of(words.split(" "))
            .filter(word -> !word.isEmpty())
            .map(word -> word.split("="))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
  }

  boolean is(String key, String value) {
    return List.of(values.getOrDefault(key, "").split("\\+")).contains(value);
  }

  boolean ignores(Feature feature) {
    return is("ignores", Words.of(feature));
  }

  int count(String key) {
    return Integer.parseInt(values.getOrDefault(key, String.valueOf(Integer.MAX_VALUE)));
  }

  double number(String key, double otherwise) {
    return values.containsKey(key) ? Double.parseDouble(values.get(key)) : otherwise;
  }

  long now(Context context) {
    return ignores(Feature.CLOCK) ? System.currentTimeMillis() : context.clock().millis();
  }

  long deadline(Context context) {
    return values.containsKey("ttl")
        ? now(context) + Duration.parse(values.get("ttl")).toMillis()
        : Long.MAX_VALUE;
  }

  /** The metadata as the layer keeps it. */
  Map<String, Object> kept(Map<String, Object> metadata) {
    Map<String, Object> kept = new LinkedHashMap<>(metadata);
    kept.values().removeIf(value -> value != null && ignores(type(value)));
    if (is("numbers", "double")) {
      kept.replaceAll((key, value) -> value instanceof Number n ? (Object) n.doubleValue() : value);
    } else if (is("numbers", "float")) {
      kept.replaceAll(
          (key, value) -> value instanceof Number n ? (Object) (double) n.floatValue() : value);
    } else if (is("numbers", "int")) {
      kept.replaceAll((key, value) -> value instanceof Number n ? (Object) n.longValue() : value);
    }
    if (values.containsKey("adds")) {
      kept.put(values.get("adds"), "own");
    }
    return kept;
  }

  private static Feature type(Object value) {
    if (value instanceof Number) {
      return value instanceof Long ? Feature.INTEGER_METADATA : Feature.FRACTION_METADATA;
    }
    if (value instanceof Map || value instanceof List) {
      return value instanceof Map ? Feature.NESTED_METADATA : Feature.LIST_METADATA;
    }
    return value instanceof String ? Feature.STRING_METADATA : Feature.BOOLEAN_METADATA;
  }
}
