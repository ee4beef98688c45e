package dev.recallcheck.internal.specimens;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.stores.internal.ConnectionPool;
import dev.recallcheck.stores.internal.ExactJson;
import dev.recallcheck.stores.internal.StorageKeys;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

/**
 * The correct Chroma layer, with the answers of {@code get} cached in Redis. Specimens override a
 * part of it.
 *
 * <p>Redis counts the writes of each user that have begun, and those that are known to have ended.
 * While the two counts are equal no write is under way, so the count is a version of the user's
 * records. A copy is kept under the version that was current before Chroma was read, and no call
 * that starts after the next write has begun looks there.
 *
 * <p>A write that fails may still land, so it never counts as ended, and its user is read from
 * Chroma from then on. That costs speed, and never gives a wrong answer.
 */
class CachedLayer extends ChromaLayer {
  private static final long SECONDS_OF_A_COPY = 3600;
  private static final String BEGUN = "begun";
  private static final String ENDED = "ended";

  private final ConnectionPool<Jedis> redis;
  private final String namespace;

  /** A change to the records in Chroma. */
  interface Change {
    void make() throws IOException;
  }

  CachedLayer(Context context) {
    super(context.server("chroma"));
    this.redis = new ConnectionPool<>(() -> new RedisLayer.Connection(context.server("redis")));
    this.namespace = context.namespace();
  }

  @Override
  public Optional<MemoryRecord> get(Caller caller, String id) throws IOException {
    Optional<String> version = version(caller);
    if (version.isEmpty()) {
      return super.get(caller, id);
    }
    String copy = redis.use(cache -> cache.get(key(scope(caller), version.get(), id)));
    if (copy != null) {
      return decode(id, ExactJson.read(copy));
    }
    Optional<MemoryRecord> found = super.get(caller, id);
    fill(caller, version.get(), id, encode(found));
    return found;
  }

  @Override
  protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
      throws IOException {
    write(caller, () -> super.store(caller, records, readers));
  }

  @Override
  public void update(
      Caller caller,
      String id,
      @Nullable String text,
      @Nullable Map<String, @Nullable Object> metadata)
      throws IOException {
    write(caller, () -> super.update(caller, id, text, metadata));
  }

  @Override
  public void delete(Caller caller, String id) throws IOException {
    write(caller, () -> deleteInChroma(caller, id));
  }

  @Override
  public void deleteAll(Caller caller) throws IOException {
    write(caller, () -> super.deleteAll(caller));
  }

  @Override
  public void close() {
    redis.close();
    super.close();
  }

  final void deleteInChroma(Caller caller, String id) throws IOException {
    super.delete(caller, id);
  }

  void write(Caller caller, Change change) throws IOException {
    begin(caller);
    change.make();
    end(caller);
  }

  final void begin(Caller caller) {
    redis.use(cache -> cache.hincrBy(key(scope(caller)), BEGUN, 1));
  }

  final void end(Caller caller) {
    redis.use(cache -> cache.hincrBy(key(scope(caller)), ENDED, 1));
  }

  /** Empty while a write may be under way. */
  final Optional<String> version(Caller caller) {
    List<String> counts = redis.use(cache -> cache.hmget(key(scope(caller)), BEGUN, ENDED));
    return Objects.equals(counts.get(0), counts.get(1))
        ? Optional.of(Objects.requireNonNullElse(counts.get(0), "0"))
        : Optional.empty();
  }

  void fill(Caller caller, String version, String id, String copy) {
    SetParams expiring = SetParams.setParams().ex(SECONDS_OF_A_COPY);
    redis.use(cache -> cache.set(key(scope(caller), version, id), copy, expiring));
  }

  /** Whose counts and copies a call uses. */
  String scope(Caller caller) {
    return caller.user();
  }

  private String key(String... parts) {
    return namespace + ":" + StorageKeys.join(parts);
  }

  /** That there is no such record is cached too. */
  private static String encode(Optional<MemoryRecord> found) {
    return ExactJson.write(
        found.map(record -> List.of(record.text(), record.metadata())).orElse(List.of()));
  }

  private static Optional<MemoryRecord> decode(String id, JsonNode copy) {
    return copy.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new MemoryRecord(id, copy.get(0).asText(), ExactJson.toMetadata(copy.get(1))));
  }
}
