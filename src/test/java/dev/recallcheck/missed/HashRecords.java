package dev.recallcheck.missed;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.stores.internal.StorageKeys;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A user's records are the fields of one hash, and a search ranks them all. */
class HashRecords extends OnRedis implements LongTermMemory {
  final Embedder embedder;

  HashRecords(Context context) {
    super(context);
    embedder = context.embedder();
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.STRING_METADATA);
  }

  @Override
  public String put(Caller caller, MemoryRecord record) {
    pool.use(redis -> redis.hset(hash(caller), field(record.id()), encode(record)));
    return record.id();
  }

  @Override
  public Optional<MemoryRecord> get(Caller caller, String id) {
    return record(pool.use(redis -> redis.hget(hash(caller), field(id))));
  }

  @Override
  public List<MemoryRecord> list(Caller caller) {
    return records(pool.use(redis -> redis.hvals(hash(caller))));
  }

  @Override
  public List<Hit> search(Caller caller, Query query) {
    return best(
        query,
        list(caller).stream().map(record -> hit(query, record, embedder.embed(record.text()))));
  }

  @Override
  public void delete(Caller caller, String id) {
    pool.use(redis -> redis.hdel(hash(caller), field(id)));
  }

  String hash(Caller caller) {
    return key("records", caller.user());
  }

  static String field(String id) {
    return StorageKeys.join(id);
  }

  static Optional<MemoryRecord> record(String jsonOrNull) {
    return Optional.ofNullable(jsonOrNull).map(json -> decode(json, MemoryRecord.class));
  }

  static List<MemoryRecord> records(List<String> held) {
    return held.stream().map(json -> decode(json, MemoryRecord.class)).toList();
  }

  Hit hit(Query query, MemoryRecord record, float[] vector) {
    float[] target = embedder.embed(query.text());
    double score = IntStream.range(0, vector.length).mapToDouble(i -> vector[i] * target[i]).sum();
    return new Hit(record, score);
  }

  static List<Hit> best(Query query, Stream<Hit> hits) {
    return hits.sorted(Comparator.comparing(Hit::score).reversed()).limit(query.k()).toList();
  }

  /** Tells users apart by the words of their ids in any order, as a full-text index would. */
  static final class IgnoresWordOrder extends HashRecords {
    IgnoresWordOrder(Context context) {
      super(context);
    }

    @Override
    String hash(Caller caller) {
      Stream<String> words = Stream.of(caller.user().split("\\.", -1));
      return key("records", words.sorted().collect(Collectors.joining(".")));
    }
  }
}
