package dev.recallcheck.stores;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.stores.internal.ChromaClient;
import dev.recallcheck.stores.internal.ChromaCollection;
import dev.recallcheck.stores.internal.ExactJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Long-term memories in one Chroma collection, shared by all of a user's sessions and agents.
 *
 * <p>Each record is linearizable, across threads and across instances: a write is one request that
 * depends on no earlier read. Calls that touch many records are atomic for each record. A repeated
 * id replaces the whole record, its readers included. Updating or deleting a missing id does
 * nothing.
 *
 * <p>Scores are cosine similarities. Search is exact while a user can read at most 128 records, or
 * 32,768 divided by the embedder's dimensions if that is more. Above that it is approximate. The
 * collection keeps using the model that it was created with, through {@link Embedder#forModel}.
 *
 * <p>Nothing is retried after a broken connection. A call that throws {@link IOException} has
 * happened once or not at all, and the next call connects again.
 */
public class ChromaLongTermMemory implements LongTermMemory, AutoCloseable {
  private static final Pattern COLLECTION_NAME =
      Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{1,510}[A-Za-z0-9]");
  // A kill during a flush of the index can ruin the collection, but each write rereads all that
  // is not yet flushed. So flushes are rarer than Chroma's default, not off.
  private static final Map<String, Object> INDEX =
      Map.of("space", "cosine", "ef_search", 500, "sync_threshold", 5_000);
  // Chroma limits both the rows and the bytes of a request.
  private static final int ROWS_PER_WRITE = 5_000;
  private static final int FLOATS_PER_WRITE = 1_000_000;

  private final ChromaClient client;
  private final ChromaCollection collection;
  private final ChromaRowReader rows;

  /**
   * A memory in the default database of a server that needs no token. It connects on first use.
   *
   * @param namespace the collection's name: 3 to 512 letters and digits, with '-' or '_' between
   */
  public ChromaLongTermMemory(String host, int port, String namespace, Embedder embedder) {
    if (!COLLECTION_NAME.matcher(namespace).matches()) {
      throw new IllegalArgumentException(
          "namespace must be 3 to 512 letters and digits, with - or _ between, not " + namespace);
    }
    client = new ChromaClient(host, port);
    collection = new ChromaCollection(client, namespace, embedder, INDEX);
    rows = new ChromaRowReader(collection);
  }

  @Override
  public Set<Feature> features() {
    return Set.of(
        Feature.STRING_METADATA,
        Feature.INTEGER_METADATA,
        Feature.FRACTION_METADATA,
        Feature.BOOLEAN_METADATA,
        Feature.LIST_METADATA,
        Feature.NESTED_METADATA,
        Feature.FILTERS,
        Feature.MIN_SCORE,
        Feature.SESSIONS,
        Feature.AGENTS);
  }

  @Override
  public String put(Caller caller, MemoryRecord record) throws IOException {
    store(caller, List.of(record), Set.of());
    return record.id();
  }

  @Override
  public List<String> putAll(Caller caller, List<MemoryRecord> records) throws IOException {
    List<String> ids = records.stream().map(MemoryRecord::id).toList();
    if (Set.copyOf(ids).size() < ids.size()) {
      throw new IllegalArgumentException("the records of one batch must have distinct ids");
    }
    store(caller, records, Set.of());
    return ids;
  }

  @Override
  public String share(Caller caller, MemoryRecord record, Set<String> readers) throws IOException {
    store(caller, List.of(record), readers);
    return record.id();
  }

  @Override
  public List<Hit> search(Caller caller, Query query) throws IOException {
    if (query.k() < 1) {
      throw new IllegalArgumentException("k must be at least 1, not " + query.k());
    }
    return rows.search(owner(caller), query);
  }

  @Override
  public Optional<MemoryRecord> get(Caller caller, String id) throws IOException {
    return rows.byKey(ChromaRow.key(owner(caller), id)).map(ChromaRow::toRecord);
  }

  @Override
  public List<MemoryRecord> list(Caller caller) throws IOException {
    return rows.readableBy(owner(caller)).stream().map(ChromaRow::toRecord).toList();
  }

  @Override
  public void update(
      Caller caller,
      String id,
      @Nullable String text,
      @Nullable Map<String, @Nullable Object> metadata)
      throws IOException {
    ObjectNode fields = ChromaRow.changes(text, metadata);
    if (!fields.isEmpty()) {
      // Chroma's update merges, and skips a missing id, so no racing write is undone.
      write("update", List.of(new RowChange(ChromaRow.key(owner(caller), id), fields, text)));
    }
  }

  @Override
  public void delete(Caller caller, String id) throws IOException {
    collection.send("delete", ChromaCollection.byIds(List.of(ChromaRow.key(owner(caller), id))));
  }

  @Override
  public void deleteAll(Caller caller) throws IOException {
    collection.send("delete", ExactJson.object().set("where", ChromaRow.ownedBy(owner(caller))));
  }

  @Override
  public void close() {
    client.close();
  }

  /** Whose records a call works on: the caller's user, whatever the session or agent. */
  protected String owner(Caller caller) throws IOException {
    return caller.user();
  }

  /** Writes whole records, for {@link #put}, {@link #putAll} and {@link #share}. */
  protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
      throws IOException {
    String owner = owner(caller);
    // All are encoded before any is sent, so refused metadata leaves nothing behind.
    List<RowChange> changes = new ArrayList<>();
    for (MemoryRecord record : records) {
      ObjectNode fields = ChromaRow.fieldsOf(owner, record, readers);
      changes.add(new RowChange(ChromaRow.key(owner, record.id()), fields, record.text()));
    }
    int batch = Math.min(ROWS_PER_WRITE, FLOATS_PER_WRITE / collection.embedder().dimensions());
    for (int from = 0; from < changes.size(); from += batch) {
      write("upsert", changes.subList(from, Math.min(changes.size(), from + batch)));
    }
  }

  private void write(String action, List<RowChange> changes) throws IOException {
    collection.sendEmbedded(action, embedder -> request(changes, embedder));
  }

  private static ObjectNode request(List<RowChange> changes, Embedder embedder) {
    ObjectNode request = ExactJson.object();
    for (RowChange change : changes) {
      request.withArray("ids").add(change.key());
      request.withArray("metadatas").add(change.fields());
      if (change.text() != null) {
        float[] vector = embedder.embed(change.text());
        ChromaRow.setVector(change.fields(), vector);
        request.withArray("embeddings").addPOJO(vector);
      }
    }
    return request;
  }

  /** New fields for one row, and the text to embed if that changes too. */
  private record RowChange(String key, ObjectNode fields, @Nullable String text) {}
}
