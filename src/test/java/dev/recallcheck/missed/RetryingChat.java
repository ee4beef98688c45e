package dev.recallcheck.missed;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.UUID;
import redis.clients.jedis.exceptions.JedisException;

/** Tries a failed append once more. A receipt keeps it from landing twice. */
class RetryingChat extends ListChat {
  private static final String APPEND_ONCE =
      """
      if redis.call('SET', KEYS[2], '', 'NX') then
        for _, message in ipairs(ARGV) do redis.call('RPUSH', KEYS[1], message) end
      end
      """;
  private static final int ATTEMPTS = 2;

  RetryingChat(Context context) {
    super(context);
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    List<String> keys =
        List.of(key("chat", user, session), key("receipt", UUID.randomUUID().toString()));
    List<String> encoded = messages.stream().map(OnRedis::encode).toList();
    for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
      try {
        pool.use(redis -> redis.eval(APPEND_ONCE, keys, encoded));
        return;
      } catch (JedisException failure) {
        if (attempt == ATTEMPTS) {
          giveUp(failure);
        }
      }
    }
  }

  void giveUp(JedisException failure) {
    throw failure;
  }

  /** Returns as if it had written, once its attempts have run out. */
  static final class GivesUpSilently extends RetryingChat {
    GivesUpSilently(Context context) {
      super(context);
    }

    @Override
    void giveUp(JedisException failure) {}
  }
}
