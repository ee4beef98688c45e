package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The Chroma layer, keeping a note of its own in each record's metadata that callers never see. */
abstract class AnnotatingLayer extends ChromaLayer {
  private static final String NOTE = "recallcheck:specimen-note";

  AnnotatingLayer(Context context) {
    super(context);
  }

  static MemoryRecord noted(MemoryRecord record, Object note) {
    Map<String, @Nullable Object> metadata = new LinkedHashMap<>(record.metadata());
    metadata.put(NOTE, note);
    return record.withMetadata(metadata);
  }

  static @Nullable Object note(MemoryRecord stored) {
    return stored.metadata().get(NOTE);
  }

  /** Gives a record the metadata that is stored, in a whole write and in an update alike. */
  MemoryRecord annotate(Caller caller, MemoryRecord record) {
    return record;
  }

  /** What is stored for the records of one write. */
  List<MemoryRecord> toStore(Caller caller, List<MemoryRecord> records) throws IOException {
    return records.stream().map(record -> checkAndAnnotate(caller, record)).toList();
  }

  /** The stored id that an update goes to; empty if it is to do nothing. */
  Optional<String> idToUpdate(Caller caller, String id) throws IOException {
    return Optional.of(id);
  }

  /** The record that callers see. */
  MemoryRecord reveal(MemoryRecord stored) {
    return without(stored, NOTE::equals);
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
  protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
      throws IOException {
    super.store(caller, toStore(caller, records), readers);
  }

  @Override
  public void update(
      Caller caller,
      String id,
      @Nullable String text,
      @Nullable Map<String, @Nullable Object> metadata)
      throws IOException {
    Optional<String> storedId = idToUpdate(caller, id);
    if (storedId.isPresent()) {
      MemoryRecord change =
          metadata == null ? null : checkAndAnnotate(caller, new MemoryRecord(id, "", metadata));
      super.update(caller, storedId.get(), text, change == null ? null : change.metadata());
    }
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
    query.filter().forEach(condition -> requireFree(condition.key()));
    // A hidden record must not use up one of the k places.
    Query all = new Query(query.text(), Integer.MAX_VALUE, query.filter(), query.minScore());
    return super.search(caller, all).stream()
        .filter(hit -> searchable(hit.record()))
        .limit(query.k())
        .map(hit -> new Hit(reveal(hit.record()), hit.score()))
        .toList();
  }

  private MemoryRecord checkAndAnnotate(Caller caller, MemoryRecord record) {
    record.metadata().keySet().forEach(AnnotatingLayer::requireFree);
    return annotate(caller, record);
  }

  /** Taking a caller's value under the note's key and then hiding it would be a second mistake. */
  private static void requireFree(String key) {
    if (key.equals(NOTE)) {
      throw new IllegalArgumentException("the metadata key " + NOTE + " is reserved");
    }
  }
}
