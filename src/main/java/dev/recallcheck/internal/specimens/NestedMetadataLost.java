package dev.recallcheck.internal.specimens;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.stores.internal.Json;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Stores flat metadata in Chroma, and nested maps only in a cache that a restart empties. */
final class NestedMetadataLost extends AnnotatingLayer {
  // The instances of one namespace stand for one process, which ends when any of them closes.
  private static final Map<String, Map<String, Map<String, @Nullable Object>>> CACHES =
      new ConcurrentHashMap<>();

  private final String namespace;

  NestedMetadataLost(Context context) {
    super(context);
    namespace = context.namespace();
  }

  @Override
  MemoryRecord annotate(Caller caller, MemoryRecord record) {
    Map<String, @Nullable Object> metadata = record.metadata();
    MemoryRecord flat = without(record, key -> metadata.get(key) instanceof Map);
    if (flat.equals(record)) {
      return record;
    }
    // Entries are named by their content, so racing writers cannot mix them up.
    String ticket = UUID.nameUUIDFromBytes(Json.write(metadata).getBytes(UTF_8)).toString();
    CACHES.computeIfAbsent(namespace, unused -> new ConcurrentHashMap<>()).put(ticket, metadata);
    return noted(flat, ticket);
  }

  @Override
  public void close() {
    CACHES.remove(namespace);
    super.close();
  }

  @Override
  MemoryRecord reveal(MemoryRecord stored) {
    Map<String, @Nullable Object> cached =
        note(stored) instanceof String ticket
            ? CACHES.getOrDefault(namespace, Map.of()).get(ticket)
            : null;
    return cached == null ? super.reveal(stored) : stored.withMetadata(cached);
  }
}
