package dev.recallcheck.missed;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.stores.internal.ConnectionPool;
import dev.recallcheck.stores.internal.ExactJson;
import dev.recallcheck.stores.internal.StorageKeys;
import java.io.UncheckedIOException;
import redis.clients.jedis.Jedis;

/** The connections, keys and JSON that all of these layers use. */
abstract class OnRedis implements AutoCloseable {
  // Long, because the gate may park a request.
  private static final int TIMEOUT_MILLIS = 30_000;
  private static final ObjectMapper JSON = new ObjectMapper();

  final ConnectionPool<Jedis> pool;
  private final String namespace;

  OnRedis(Context context) {
    pool = new ConnectionPool<>(() -> new Jedis(context.host(), context.port(), TIMEOUT_MILLIS));
    namespace = context.namespace();
  }

  String key(String... parts) {
    return namespace + ":" + StorageKeys.join(parts);
  }

  static String encode(Object value) {
    return ExactJson.write(value);
  }

  static <T> T decode(String json, Class<T> type) {
    try {
      return JSON.readValue(json, type);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
