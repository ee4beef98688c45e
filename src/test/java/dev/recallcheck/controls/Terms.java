package dev.recallcheck.controls;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;

/** What the Redis contract asks of every conversation control. */
final class Terms {
  static final int WINDOW = 20;
  static final long TTL_MILLIS = Duration.ofHours(1).toMillis();
  // Long, because the gate may park a request.
  private static final int TIMEOUT_MILLIS = 30_000;

  private Terms() {}

  static Jedis connect(Context context) {
    return new Jedis(context.host(), context.port(), TIMEOUT_MILLIS);
  }

  /** What is kept of a conversation after these messages are added to it. */
  static List<Message> windowed(List<Message> held, List<Message> added) {
    return Stream.concat(held.stream(), added.stream())
        .skip(Math.max(0, held.size() + added.size() - WINDOW))
        .dropWhile(message -> message.role().equals("tool"))
        .toList();
  }
}
