package dev.recallcheck.internal.specimens;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.stores.internal.ConnectionPool;
import dev.recallcheck.stores.internal.ExactJson;
import dev.recallcheck.stores.internal.StorageKeys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Transaction;

/** Records in Redis, with one document for each user that is changed under WATCH. */
class RecordsLayer implements LongTermMemory {
  final Embedder embedder;
  private final ConnectionPool<Jedis> redis;
  private final String namespace;

  /** A record with the vector that it is found by. */
  record Row(MemoryRecord record, List<Float> vector) {}

  RecordsLayer(Context context) {
    this.embedder = context.embedder();
    this.redis = new ConnectionPool<>(() -> new RedisLayer.Connection(context));
    this.namespace = context.namespace();
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.STRING_METADATA, Feature.FILTERS);
  }

  @Override
  public String put(Caller caller, MemoryRecord record) {
    return putAll(caller, List.of(record)).get(0);
  }

  @Override
  public List<String> putAll(Caller caller, List<MemoryRecord> records) {
    List<Row> added = rows(records);
    return change(caller.user(), rows -> added.stream().map(row -> store(rows, row)).toList());
  }

  @Override
  public List<Hit> search(Caller caller, Query query) {
    List<Float> wanted = vector(query.text());
    return candidates(caller).stream()
        .filter(row -> query.filter().stream().allMatch(condition -> matches(row, condition)))
        .map(row -> new Hit(row.record, score(query, wanted, row)))
        .sorted(Comparator.comparing(Hit::score).reversed())
        .limit(query.k())
        .toList();
  }

  @Override
  public Optional<MemoryRecord> get(Caller caller, String id) {
    return Optional.ofNullable(load(caller.user()).get(id)).map(Row::record);
  }

  @Override
  public List<MemoryRecord> list(Caller caller) {
    return load(caller.user()).values().stream().map(Row::record).toList();
  }

  @Override
  public void delete(Caller caller, String id) {
    change(caller.user(), rows -> rows.keySet().remove(id));
  }

  @Override
  public void deleteAll(Caller caller) {
    redis.use(jedis -> jedis.del(key(caller.user())));
  }

  @Override
  public void close() {
    redis.close();
  }

  List<Row> rows(List<MemoryRecord> records) {
    return records.stream().map(record -> new Row(record, vector(record.text()))).toList();
  }

  /** Adds a row to its owner's, and gives the id to answer. */
  String store(Map<String, Row> rows, Row row) {
    rows.put(row.record.id(), row);
    return row.record.id();
  }

  Collection<Row> candidates(Caller caller) {
    return load(caller.user()).values();
  }

  double score(Query query, List<Float> wanted, Row row) {
    return IntStream.range(0, wanted.size())
        .mapToDouble(i -> wanted.get(i) * row.vector.get(i))
        .sum();
  }

  final List<Float> vector(String text) {
    float[] vector = embedder.embed(text);
    return IntStream.range(0, vector.length).mapToObj(i -> vector[i]).toList();
  }

  private static boolean matches(Row row, Condition condition) {
    boolean equal = condition.value().equals(row.record.metadata().get(condition.key()));
    return equal == (condition.comparison() == Condition.Comparison.EQ);
  }

  final Map<String, Row> load(String document) {
    return redis.use(jedis -> decode(jedis.get(key(document))));
  }

  /** Makes the edit anew until no other write has come between its read and its own. */
  final <T> T change(String document, Function<Map<String, Row>, T> edit) {
    String key = key(document);
    return redis.use(
        jedis -> {
          while (true) {
            jedis.watch(key);
            Map<String, Row> rows = decode(jedis.get(key));
            T result = edit.apply(rows);
            Transaction write = jedis.multi();
            write.set(key, ExactJson.write(rows.values()));
            if (write.exec() != null) {
              return result;
            }
          }
        });
  }

  private String key(String document) {
    return StorageKeys.join(namespace, "records", document);
  }

  private static Map<String, Row> decode(@Nullable String stored) {
    Map<String, Row> rows = new LinkedHashMap<>();
    for (JsonNode row : ExactJson.read(Objects.requireNonNullElse(stored, "[]"))) {
      JsonNode record = row.path("record");
      List<Float> vector = new ArrayList<>();
      row.path("vector").forEach(number -> vector.add(number.floatValue()));
      String id = record.path("id").asText();
      rows.put(
          id,
          new Row(
              new MemoryRecord(
                  id, record.path("text").asText(), ExactJson.toMetadata(record.path("metadata"))),
              vector));
    }
    return rows;
  }
}
