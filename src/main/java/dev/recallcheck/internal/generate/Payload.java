package dev.recallcheck.internal.generate;

import java.util.Collections;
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

  public static Payload with(String key, @Nullable Object value) {
    return new Payload(PLAIN.text, Collections.singletonMap(key, value));
  }
}
