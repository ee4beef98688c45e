package dev.recallcheck.missed;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Response;
import redis.clients.jedis.Transaction;

/** Keeps one vector for each of a user's texts, until the last record with that text is deleted. */
class IndexedRecords extends HashRecords {
  // KEYS: the records, the text of each id, and the vector of each text.
  private static final String PUT =
      """
      redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
      redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
      redis.call('HSET', KEYS[3], ARGV[3], ARGV[4])
      """;
  private static final String DELETE =
      """
      local text = redis.call('HGET', KEYS[2], ARGV[1])
      if not text then return end
      redis.call('HDEL', KEYS[1], ARGV[1])
      redis.call('HDEL', KEYS[2], ARGV[1])
      for _, other in ipairs(redis.call('HVALS', KEYS[2])) do
        if other == text then return end
      end
      redis.call('HDEL', KEYS[3], text)
      """;

  IndexedRecords(Context context) {
    super(context);
  }

  @Override
  public String put(Caller caller, MemoryRecord record) {
    String vector = encode(embedder.embed(record.text()));
    List<String> arguments =
        List.of(field(record.id()), encode(record), encode(record.text()), vector);
    pool.use(redis -> redis.eval(PUT, keys(caller), arguments));
    return record.id();
  }

  @Override
  public List<Hit> search(Caller caller, Query query) {
    return pool.use(
        redis -> {
          Transaction both = redis.multi();
          Response<List<String>> held = both.hvals(hash(caller));
          Response<Map<String, String>> vectors = both.hgetAll(index(caller));
          both.exec();
          return rank(query, records(held.get()), vectors.get());
        });
  }

  @Override
  public void delete(Caller caller, String id) {
    pool.use(redis -> redis.eval(DELETE, keys(caller), List.of(field(id))));
  }

  String index(Caller caller) {
    return key("vectors", caller.user());
  }

  private List<String> keys(Caller caller) {
    return List.of(hash(caller), key("texts", caller.user()), index(caller));
  }

  private List<Hit> rank(Query query, List<MemoryRecord> records, Map<String, String> vectors) {
    List<Hit> hits = new ArrayList<>();
    for (MemoryRecord record : records) {
      String vector = vectors.get(encode(record.text()));
      if (vector != null) {
        hits.add(hit(query, record, decode(vector, float[].class)));
      }
    }
    return best(query, hits.stream());
  }

  /** Has one index for all users, so one's deletion takes the vector of another's equal text. */
  static final class SharesVectors extends IndexedRecords {
    SharesVectors(Context context) {
      super(context);
    }

    @Override
    String index(Caller caller) {
      return key("vectors");
    }
  }
}
