package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Specimens that store other metadata than they were given. */
final class ChromaWriteMistakes {
  private static final Pattern TIME_OR_SESSION =
      Pattern.compile("time|session|created|updated", Pattern.CASE_INSENSITIVE);

  private ChromaWriteMistakes() {}

  static LongTermMemory metadataOmitted(Context context) {
    return new ChromaLayer(context) {
      @Override
      protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
          throws IOException {
        super.store(caller, records.stream().map(this::withoutTimeOrSession).toList(), readers);
      }

      private MemoryRecord withoutTimeOrSession(MemoryRecord record) {
        Map<String, @Nullable Object> metadata = new LinkedHashMap<>(record.metadata());
        metadata.keySet().removeIf(TIME_OR_SESSION.asPredicate());
        return record.withMetadata(metadata);
      }
    };
  }

  static LongTermMemory staleMetadata(Context context) {
    return new ChromaLayer(context) {
      @Override
      protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
          throws IOException {
        List<MemoryRecord> merged = new ArrayList<>();
        for (MemoryRecord record : records) {
          Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
          get(caller, record.id()).ifPresent(old -> metadata.putAll(old.metadata()));
          metadata.putAll(record.metadata());
          merged.add(record.withMetadata(metadata));
        }
        super.store(caller, merged, readers);
      }
    };
  }

  /** The first request is complete, so only a racing writer, never a fault, tears a record. */
  static LongTermMemory tornUpsert(Context context) {
    return new ChromaLayer(context) {
      @Override
      public String put(Caller caller, MemoryRecord record) throws IOException {
        String id = super.put(caller, record);
        update(caller, id, null, record.metadata());
        return id;
      }
    };
  }

  static LongTermMemory updateDropsMetadata(Context context) {
    return new ChromaLayer(context) {
      @Override
      public void update(
          Caller caller,
          String id,
          @Nullable String text,
          @Nullable Map<String, @Nullable Object> metadata)
          throws IOException {
        super.update(caller, id, text, metadata == null ? Map.of() : metadata);
      }
    };
  }
}
