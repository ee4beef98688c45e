package dev.recallcheck.adapter;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One long-term memory.
 *
 * @param metadata JSON values: strings, longs, doubles, booleans, null, lists and maps
 */
public record MemoryRecord(String id, String text, Map<String, @Nullable Object> metadata) {

  public MemoryRecord {
    Objects.requireNonNull(id, "a record's id is null");
    Objects.requireNonNull(text, "a record's text is null");
    metadata = Metadata.copy(metadata);
  }

  /** A record without metadata. */
  public MemoryRecord(String id, String text) {
    this(id, text, Metadata.copy(null));
  }

  public MemoryRecord withId(String id) {
    return new MemoryRecord(id, text, metadata);
  }

  public MemoryRecord withText(String text) {
    return new MemoryRecord(id, text, metadata);
  }

  public MemoryRecord withMetadata(Map<String, @Nullable Object> metadata) {
    return new MemoryRecord(id, text, metadata);
  }
}
