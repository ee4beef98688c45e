package dev.recallcheck.missed;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import redis.clients.jedis.Transaction;

/** A get leaves a copy of its record in Redis, and a write removes that copy. */
class CachedRecords extends HashRecords {
  private static final String FILL_IF_CURRENT =
      """
      if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then
        redis.call('SET', KEYS[2], ARGV[2])
      end
      """;

  CachedRecords(Context context) {
    super(context);
  }

  @Override
  public String put(Caller caller, MemoryRecord record) {
    write(caller, record.id(), both -> both.hset(hash(caller), field(record.id()), encode(record)));
    return record.id();
  }

  @Override
  public Optional<MemoryRecord> get(Caller caller, String id) {
    String copy = pool.use(redis -> redis.get(cache(caller, id)));
    if (copy != null) {
      return record(copy);
    }
    String held = pool.use(redis -> redis.hget(hash(caller), field(id)));
    if (held != null) {
      fill(caller, id, held);
    }
    return record(held);
  }

  @Override
  public void delete(Caller caller, String id) {
    write(caller, id, both -> both.hdel(hash(caller), field(id)));
  }

  void fill(Caller caller, String id, String json) {
    List<String> keys = List.of(hash(caller), cache(caller, id));
    pool.use(redis -> redis.eval(FILL_IF_CURRENT, keys, List.of(field(id), json)));
  }

  String cache(Caller caller, String id) {
    return key("cache", caller.user(), id);
  }

  private void write(Caller caller, String id, Consumer<Transaction> change) {
    pool.use(
        redis -> {
          Transaction both = redis.multi();
          change.accept(both);
          both.del(cache(caller, id));
          return both.exec();
        });
  }

  /** Fills the cache with what it read, though a writer may have changed the record since. */
  static final class FillsLate extends CachedRecords {
    FillsLate(Context context) {
      super(context);
    }

    @Override
    void fill(Caller caller, String id, String json) {
      pool.use(redis -> redis.set(cache(caller, id), json));
    }
  }
}
