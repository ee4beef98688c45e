package dev.recallcheck.missed;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import redis.clients.jedis.Response;
import redis.clients.jedis.Transaction;

/** A record lives for an hour after it was last written, got, or found by a search. */
class ExpiringRecords extends HashRecords {
  private static final Duration TTL = Duration.ofHours(1);

  ExpiringRecords(Context context) {
    super(context);
  }

  @Override
  public String put(Caller caller, MemoryRecord record) {
    String field = field(record.id());
    refreshing(caller, field, both -> both.hset(hash(caller), field, encode(record)));
    return record.id();
  }

  @Override
  public Optional<MemoryRecord> get(Caller caller, String id) {
    return record(refreshing(caller, field(id), both -> both.hget(hash(caller), field(id))));
  }

  @Override
  public List<Hit> search(Caller caller, Query query) {
    List<Hit> hits = super.search(caller, query);
    String[] found = hits.stream().map(hit -> field(hit.record().id())).toArray(String[]::new);
    if (found.length > 0) {
      pool.use(redis -> redis.hexpire(hash(caller), lifeOfHit().toSeconds(), found));
    }
    return hits;
  }

  Duration lifeOfHit() {
    return TTL;
  }

  private <T> T refreshing(
      Caller caller, String field, Function<Transaction, Response<T>> command) {
    return pool.use(
        redis -> {
          Transaction both = redis.multi();
          Response<T> answer = command.apply(both);
          both.hexpire(hash(caller), TTL.toSeconds(), field);
          both.exec();
          return answer.get();
        });
  }

  /** A search refreshes its hits by a default time to live, and not by the one that was set. */
  static final class ShortensHits extends ExpiringRecords {
    ShortensHits(Context context) {
      super(context);
    }

    @Override
    Duration lifeOfHit() {
      return Duration.ofMinutes(30);
    }
  }
}
