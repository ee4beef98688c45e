package dev.recallcheck.adapter;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes deep, unmodifiable copies of metadata, so that no layer can change a recorded value. */
final class Metadata {
  private Metadata() {}

  static Map<String, @Nullable Object> copy(@Nullable Map<?, ?> metadata) {
    if (metadata == null || metadata.isEmpty()) {
      return Collections.emptyMap();
    }
    Map<String, @Nullable Object> copy = new LinkedHashMap<>();
    metadata.forEach((key, value) -> copy.put(String.valueOf(key), copyValue(value)));
    return Collections.unmodifiableMap(copy);
  }

  private static @Nullable Object copyValue(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return copy(map);
    }
    if (value instanceof List<?> list) {
      List<@Nullable Object> copy = new ArrayList<>();
      list.forEach(item -> copy.add(copyValue(item)));
      return Collections.unmodifiableList(copy);
    }
    if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    }
    return value;
  }
}
