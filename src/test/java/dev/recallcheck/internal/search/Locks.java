package dev.recallcheck.internal.search;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

/** Ways to wait for a lock in Redis, around an append that would lose a write without it. */
final class Locks {
  /** So long that a test which waited it out would never end. */
  static final int LEASE_SECONDS = 1800;

  private static final String TAKE_OR_TELL =
      """
      if redis.call('SET', KEYS[#KEYS], ARGV[1], 'NX', 'EX', ARGV[2]) then return nil end
      return redis.call(ARGV[3], KEYS[#KEYS])
      """;

  private Locks() {}

  /** Returns when it has the key {@code lock}. */
  interface Taking {
    void take(Jedis redis) throws Exception;
  }

  /** Correct ways, each with a lease. */
  enum Leased {
    POLLS(
        redis -> {
          while (!set(redis, LEASE_SECONDS)) {
            Thread.sleep(2);
          }
        }),
    POLLS_FOR_MILLISECONDS_LEFT(redis -> poll(redis, "PTTL", List.of("lock"))),
    POLLS_FOR_SECONDS_LEFT_OF_ITS_SECOND_KEY(redis -> poll(redis, "TTL", List.of("x", "lock"))),
    LOOKS_BEFORE_IT_TRIES(
        redis -> {
          while (redis.get("lock") != null || !set(redis, LEASE_SECONDS)) {
            Thread.sleep(2);
          }
        }),
    POLLS_A_KEY_THAT_ITS_SCRIPT_DOES_NOT_NAME(
        redis -> {
          while (takeUnnamed(redis) != null) {
            Thread.sleep(2);
          }
        }),
    BLOCKS(redis -> block(redis, LEASE_SECONDS, LEASE_SECONDS)),
    BLOCKS_BRIEFLY(redis -> block(redis, LEASE_SECONDS, 1)),
    SLEEPS_FOR_WHAT_A_SCRIPT_TELLS(
        redis -> {
          while (takeOrTell(redis, "PTTL", List.of("lock")) instanceof Long left) {
            Thread.sleep(Math.max(left, 1));
          }
        }),
    ASKS_HOW_LONG_TO_SLEEP(
        redis -> {
          while (!set(redis, LEASE_SECONDS)) {
            Thread.sleep(Math.max(redis.pttl("lock"), 1));
          }
        });

    final Taking taking;

    Leased(Taking taking) {
      this.taking = taking;
    }
  }

  /** Tries once. A lease of 0 is none. */
  static boolean set(Jedis redis, int leaseSeconds) {
    SetParams params = new SetParams().nx();
    String token = UUID.randomUUID().toString();
    return redis.set("lock", token, leaseSeconds == 0 ? params : params.ex(leaseSeconds)) != null;
  }

  static void block(Jedis redis, int leaseSeconds, int timeoutSeconds) {
    while (!set(redis, leaseSeconds)) {
      redis.blpop(timeoutSeconds, "freed");
    }
  }

  /** Null if it has the lock, and else the milliseconds left. */
  static Object takeUnnamed(Jedis redis) {
    return redis.eval(
        TAKE_OR_TELL.replace("KEYS[#KEYS]", "'lock'"), 0, "token", "" + LEASE_SECONDS, "PTTL");
  }

  private static void poll(Jedis redis, String unit, List<String> keys)
      throws InterruptedException {
    while (takeOrTell(redis, unit, keys) != null) {
      Thread.sleep(2);
    }
  }

  private static Object takeOrTell(Jedis redis, String unit, List<String> keys) {
    String token = UUID.randomUUID().toString();
    return redis.eval(TAKE_OR_TELL, keys, List.of(token, "" + LEASE_SECONDS, unit));
  }

  /**
   * A layer whose append takes the lock, reads, writes, and gives the lock back.
   *
   * @param ttlSeconds how long it keeps a conversation; 0 for ever
   */
  static Adapter.Factory<ConversationMemory> layer(Taking taking, int ttlSeconds) {
    return context -> new Layer(context, taking, ttlSeconds);
  }

  private record Layer(Context context, Taking taking, int ttlSeconds)
      implements ConversationMemory {
    private static final String GIVE_BACK =
        "redis.call('DEL', KEYS[1], KEYS[2]) return redis.call('RPUSH', KEYS[2], 1)";

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      try (Jedis redis = connect()) {
        taking.take(redis);
        String key = key(user, session);
        List<String> texts = new ArrayList<>(redis.lrange(key, 0, -1));
        messages.forEach(message -> texts.add(message.content()));
        var transaction = redis.multi();
        transaction.del(key);
        transaction.rpush(key, texts.toArray(String[]::new));
        if (ttlSeconds > 0) {
          transaction.expire(key, ttlSeconds);
        }
        transaction.exec();
        redis.eval(GIVE_BACK, 2, "lock", "freed");
      }
    }

    @Override
    public List<Message> history(String user, String session) {
      try (Jedis redis = connect()) {
        return redis.lrange(key(user, session), 0, -1).stream().map(Message::of).toList();
      }
    }

    private Jedis connect() {
      return new Jedis(context.host(), context.port(), 60_000);
    }

    private static String key(String user, String session) {
      return user.length() + ":" + user + ":" + session;
    }
  }
}
