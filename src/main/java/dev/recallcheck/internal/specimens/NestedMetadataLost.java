package dev.recallcheck.internal.specimens;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.stores.internal.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
      throws IOException {
    super.store(
        caller, records.stream().map(r -> r.withMetadata(flatten(r.metadata()))).toList(), readers);
  }

  @Override
  public void update(
      Caller caller,
      String id,
      @Nullable String text,
      @Nullable Map<String, @Nullable Object> metadata)
      throws IOException {
    super.update(caller, id, text, metadata == null ? null : flatten(metadata));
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

  private Map<String, @Nullable Object> flatten(Map<String, @Nullable Object> metadata) {
    requireFree(metadata.keySet().stream());
    Map<String, @Nullable Object> flat = new LinkedHashMap<>(metadata);
    if (!flat.values().removeIf(value -> value instanceof Map)) {
      return metadata;
    }
    // Entries are named by their content, so racing writers cannot mix them up.
    String ticket = UUID.nameUUIDFromBytes(Json.write(metadata).getBytes(UTF_8)).toString();
    CACHES.computeIfAbsent(namespace, unused -> new ConcurrentHashMap<>()).put(ticket, metadata);
    return noted(flat, ticket);
  }
}
