package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Chroma layer, keeping a note of its own in each record's metadata that callers never see. */
abstract class AnnotatingLayer extends ChromaLayer {
  private static final String NOTE = "recallcheck:specimen-note";

  AnnotatingLayer(Context context) {
    super(context);
  }

  static Map<String, @Nullable Object> noted(Map<String, @Nullable Object> metadata, Object note) {
    requireFree(metadata.keySet().stream());
    Map<String, @Nullable Object> noted = new LinkedHashMap<>(metadata);
    noted.put(NOTE, note);
    return noted;
  }

  /** Taking a caller's value under the note's key and then hiding it would be a second mistake. */
  static void requireFree(Stream<String> keys) {
    if (keys.anyMatch(NOTE::equals)) {
      throw new IllegalArgumentException("the metadata key " + NOTE + " is reserved");
    }
  }

  static MemoryRecord noted(MemoryRecord record, Object note) {
    return record.withMetadata(noted(record.metadata(), note));
  }

  static @Nullable Object note(MemoryRecord stored) {
    return stored.metadata().get(NOTE);
  }

  /** The record that callers see. */
  MemoryRecord reveal(MemoryRecord stored) {
    Map<String, @Nullable Object> metadata = new LinkedHashMap<>(stored.metadata());
    metadata.remove(NOTE);
    return stored.withMetadata(metadata);
  }

  /** Whether get and list show the record. */
  boolean readable(MemoryRecord stored) {
    return true;
  }

  /** Whether search shows the record. */
  boolean searchable(MemoryRecord stored) {
    return readable(stored);
  }

  final List<MemoryRecord> stored(Caller caller) throws IOException {
    return super.list(caller);
  }

  @Override
  public Optional<MemoryRecord> get(Caller caller, String id) throws IOException {
    return super.get(caller, id).filter(this::readable).map(this::reveal);
  }

  @Override
  public List<MemoryRecord> list(Caller caller) throws IOException {
    return stored(caller).stream().filter(this::readable).map(this::reveal).toList();
  }

  @Override
  public List<Hit> search(Caller caller, Query query) throws IOException {
    requireFree(query.filter().stream().map(Condition::key));
    // A hidden record must not use up one of the k places.
    Query all = new Query(query.text(), Integer.MAX_VALUE, query.filter(), query.minScore());
    return super.search(caller, all).stream()
        .filter(hit -> searchable(hit.record()))
        .limit(query.k())
        .map(hit -> new Hit(reveal(hit.record()), hit.score()))
        .toList();
  }
}
