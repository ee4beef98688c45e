package dev.recallcheck.internal.specimens;

import static dev.recallcheck.stores.internal.ChromaCollection.byIds;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.stores.internal.ChromaClient;
import dev.recallcheck.stores.internal.ChromaClient.ErrorStatus;
import dev.recallcheck.stores.internal.ChromaCollection;
import dev.recallcheck.stores.internal.ExactJson;
import dev.recallcheck.stores.internal.StorageKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each operation as the one Chroma request that it resembles, on a collection for each user, with
 * default settings and no work-around. Whatever goes wrong here is Chroma's doing.
 */
final class RawChroma implements LongTermMemory {
  private final Context context;
  private final ChromaClient client;
  private final Map<String, ChromaCollection> collections = new ConcurrentHashMap<>();

  RawChroma(Context context) {
    this.context = context;
    client = new ChromaClient(context.host(), context.port());
  }

  @Override
  public Set<Feature> features() {
    return Set.of(
        Feature.STRING_METADATA,
        Feature.INTEGER_METADATA,
        Feature.FRACTION_METADATA,
        Feature.BOOLEAN_METADATA,
        Feature.LIST_METADATA,
        Feature.FILTERS);
  }

  @Override
  public String put(Caller caller, MemoryRecord record) throws IOException {
    return putAll(caller, List.of(record)).get(0);
  }

  @Override
  public List<String> putAll(Caller caller, List<MemoryRecord> records) throws IOException {
    send(caller, "upsert", embedder -> upsert(records, embedder));
    return records.stream().map(MemoryRecord::id).toList();
  }

  @Override
  public void update(
      Caller caller,
      String id,
      @Nullable String text,
      @Nullable Map<String, @Nullable Object> metadata)
      throws IOException {
    send(caller, "update", embedder -> add(ExactJson.object(), embedder, id, text, metadata));
  }

  @Override
  public List<Hit> search(Caller caller, Query query) throws IOException {
    JsonNode reply = send(caller, "query", embedder -> query(query, embedder));
    List<MemoryRecord> records = records(column -> reply.path(column).path(0));
    JsonNode distances = reply.path("distances").path(0);
    // Between unit vectors, the default squared distance is 2 - 2 cos.
    return IntStream.range(0, records.size())
        .mapToObj(i -> new Hit(records.get(i), 1 - distances.path(i).asDouble() / 2))
        .toList();
  }

  @Override
  public Optional<MemoryRecord> get(Caller caller, String id) throws IOException {
    return records(send(caller, "get", unused -> byIds(List.of(id)))::path).stream().findFirst();
  }

  @Override
  public List<MemoryRecord> list(Caller caller) throws IOException {
    return records(send(caller, "get", unused -> ExactJson.object())::path);
  }

  @Override
  public void delete(Caller caller, String id) throws IOException {
    send(caller, "delete", unused -> byIds(List.of(id)));
  }

  @Override
  public void deleteAll(Caller caller) throws IOException {
    client.drop(collectionName(caller));
  }

  @Override
  public void close() {
    client.close();
  }

  private JsonNode send(Caller caller, String action, Function<Embedder, JsonNode> body)
      throws IOException {
    ChromaCollection collection =
        collections.computeIfAbsent(
            collectionName(caller),
            name -> new ChromaCollection(client, name, context.embedder(), Map.of()));
    try {
      return collection.sendEmbedded(action, body);
    } catch (ErrorStatus e) {
      if (e.status() == 400 || e.status() == 422) {
        throw new IllegalArgumentException(e.getMessage(), e);
      }
      throw e;
    }
  }

  private String collectionName(Caller caller) {
    byte[] user = StorageKeys.join(caller.user()).getBytes(UTF_8);
    return context.namespace() + "-" + UUID.nameUUIDFromBytes(user);
  }

  private static ObjectNode upsert(List<MemoryRecord> records, Embedder embedder) {
    ObjectNode request = ExactJson.object();
    request.putArray("ids");
    request.putArray("embeddings");
    records.forEach(r -> add(request, embedder, r.id(), r.text(), r.metadata()));
    return request;
  }

  private static ObjectNode add(
      ObjectNode request,
      Embedder embedder,
      String id,
      @Nullable String text,
      @Nullable Map<String, @Nullable Object> metadata) {
    request.withArray("ids").add(id);
    if (text != null) {
      request.withArray("documents").add(text);
      request.withArray("embeddings").addPOJO(embedder.embed(text));
    }
    if (metadata != null) {
      request.withArray("metadatas").add(ExactJson.fromMetadata(metadata));
    }
    return request;
  }

  private static ObjectNode query(Query query, Embedder embedder) {
    ObjectNode request = ExactJson.object().put("n_results", query.k());
    request.putArray("query_embeddings").addPOJO(embedder.embed(query.text()));
    request.putArray("include").add("documents").add("metadatas").add("distances");
    List<ObjectNode> clauses = query.filter().stream().map(RawChroma::clause).toList();
    if (clauses.size() == 1) {
      request.set("where", clauses.get(0));
    } else if (clauses.size() > 1) {
      request.putObject("where").putArray("$and").addAll(clauses);
    }
    return request;
  }

  private static ObjectNode clause(Condition condition) {
    String operator = "$" + condition.comparison().name().toLowerCase(Locale.ROOT);
    ObjectNode clause = ExactJson.object();
    clause.putObject(condition.key()).putPOJO(operator, condition.value());
    return clause;
  }

  /** A record that comes without its document gets an empty text, for the check to judge. */
  private static List<MemoryRecord> records(Function<String, JsonNode> column) {
    List<MemoryRecord> records = new ArrayList<>();
    for (int i = 0; i < column.apply("ids").size(); i++) {
      String id = column.apply("ids").path(i).asText();
      String text = column.apply("documents").path(i).asText("");
      records.add(
          new MemoryRecord(id, text, ExactJson.toMetadata(column.apply("metadatas").path(i))));
    }
    return records;
  }
}
