package dev.recallcheck.controls;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

/** A conversation is one JSON value, which writers read and set while they hold a lock in Redis. */
public final class LockMemory implements ConversationMemory {
  private static final long LEASE_MILLIS = 30_000;
  private static final String RELEASE =
      "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1])";

  private final Context context;

  public LockMemory(Context context) {
    this.context = context;
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.ROLES, Feature.BOOLEAN_METADATA, Feature.STRING_METADATA);
  }

  @Override
  public void append(String user, String session, List<Message> messages)
      throws InterruptedException {
    rewrite(user, session, held -> Terms.windowed(held, messages));
  }

  @Override
  public List<Message> history(String user, String session) {
    try (Jedis redis = Terms.connect(context)) {
      return Codec.conversation(redis.get(Codec.key(context, user, session)));
    }
  }

  @Override
  public void clear(String user, String session) throws InterruptedException {
    rewrite(user, session, held -> List.of());
  }

  private void rewrite(String user, String session, UnaryOperator<List<Message>> change)
      throws InterruptedException {
    String key = Codec.key(context, user, session);
    String lock = context.namespace() + "/lock/" + key;
    String token = UUID.randomUUID().toString();
    try (Jedis redis = Terms.connect(context)) {
      while (redis.set(lock, token, new SetParams().nx().px(LEASE_MILLIS)) == null) {
        Thread.sleep(1);
      }
      String value = Codec.encode(change.apply(Codec.conversation(redis.get(key))));
      redis.set(key, value, new SetParams().px(Terms.TTL_MILLIS));
    } finally {
      // A new connection, as the other may have broken, even just after it won the lock.
      try (Jedis redis = Terms.connect(context)) {
        redis.eval(RELEASE, List.of(lock), List.of(token));
      }
    }
  }
}
