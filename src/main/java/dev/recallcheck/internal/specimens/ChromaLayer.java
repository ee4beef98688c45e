package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.stores.ChromaLongTermMemory;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The correct Chroma layer, opened from a context. Specimens override a part of it. */
class ChromaLayer extends ChromaLongTermMemory {
  ChromaLayer(Context context) {
    this(context, context.embedder());
  }

  ChromaLayer(Context context, Embedder embedder) {
    super(context.host(), context.port(), context.namespace(), embedder);
  }

  static MemoryRecord without(MemoryRecord record, Predicate<String> keys) {
    Map<String, @Nullable Object> metadata = new LinkedHashMap<>(record.metadata());
    metadata.keySet().removeIf(keys);
    return record.withMetadata(metadata);
  }
}
