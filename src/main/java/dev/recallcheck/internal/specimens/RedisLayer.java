package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.stores.RedisConversationMemory;
import java.time.Duration;
import java.util.function.Supplier;
import redis.clients.jedis.Jedis;

/** The correct Redis layer, set up as its contract says. Specimens override a part of it. */
class RedisLayer extends RedisConversationMemory {
  static final int WINDOW = 20;
  static final Duration TTL = Duration.ofHours(1);

  RedisLayer(Context context) {
    this(context, () -> new Connection(context));
  }

  RedisLayer(Context context, Supplier<Jedis> connect) {
    super(connect, context.namespace(), WINDOW, TTL);
  }

  /** A connection to the scenario's server. Specimens override it to send other commands. */
  static class Connection extends Jedis {
    // The gate may park a request for longer than the 2 s that Jedis waits by default.
    private static final int TIMEOUT_MILLIS = 30_000;

    Connection(Context context) {
      super(context.host(), context.port(), TIMEOUT_MILLIS);
    }
  }
}
