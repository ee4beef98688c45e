package dev.recallcheck.internal.generate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the items of a write carry.
 *
 * @param text a pattern, in which {@code %s} stands for an item's token
 * @param metadata null for the usual, which tells a record's fields from those of any other write
 */
public record Payload(String text, @Nullable Map<String, @Nullable Object> metadata) {
  public static final Payload PLAIN = new Payload("%s", null);

  /** A plain text, and this value under each of the keys. */
  public static Payload with(List<String> keys, Object value) {
    Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
    keys.forEach(key -> metadata.put(key, value));
    return new Payload(PLAIN.text, metadata);
  }
}
