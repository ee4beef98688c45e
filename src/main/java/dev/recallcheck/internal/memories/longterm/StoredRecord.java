package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is stored under one id.
 *
 * @param readers the other users who may read it
 */
public record StoredRecord(
    String text, Map<String, @Nullable Object> metadata, List<String> readers)
    implements PlaceContent {
  /** Whether a returned record has this text and this metadata. */
  public boolean matches(MemoryRecord returned, Values values) {
    return text.equals(returned.text()) && metadata.equals(values.stored(returned.metadata()));
  }
}
