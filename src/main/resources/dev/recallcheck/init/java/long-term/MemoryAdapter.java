import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import redis.clients.jedis.Jedis;

/**
 * Replace the bodies with calls to your layer, and override close() if it keeps connections.
 * RecallCheck's docs/operations.md has more methods.
 */
final class MemoryAdapter implements LongTermMemory {
  private final URI url;
  private final Embedder embedder;

  MemoryAdapter(Context context) {
    url = context.url();
    embedder = context.embedder();
  }

  @Override
  public String put(Caller caller, MemoryRecord record) {
    try (Jedis redis = new Jedis(url)) {
      redis.hset(key(caller), record.id(), record.text());
    }
    return record.id();
  }

  @Override
  public List<Hit> search(Caller caller, Query query) {
    float[] wanted = embedder.embed(query.text());
    return list(caller).stream()
        .map(record -> new Hit(record, dot(wanted, embedder.embed(record.text()))))
        .sorted(Comparator.comparing(Hit::score).reversed())
        .limit(query.k())
        .toList();
  }

  @Override
  public List<MemoryRecord> list(Caller caller) {
    try (Jedis redis = new Jedis(url)) {
      return redis.hgetAll(key(caller)).entrySet().stream()
          .map(field -> new MemoryRecord(field.getKey(), field.getValue()))
          .toList();
    }
  }

  @Override
  public void delete(Caller caller, String id) {
    try (Jedis redis = new Jedis(url)) {
      redis.hdel(key(caller), id);
    }
  }

  /** Put the user in lower case to see a finding. */
  private static String key(Caller caller) {
    return "memories:" + caller.user();
  }

  private static double dot(float[] a, float[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }
}
