package dev.recallcheck.controls;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Transaction;

/** A conversation is a list, written in a transaction that sets an absolute expiry by the clock. */
public final class DeadlineMemory implements ConversationMemory {
  private final Context context;

  public DeadlineMemory(Context context) {
    this.context = context;
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.CLOCK, Feature.ROLES, Feature.STRING_METADATA, Feature.LIST_METADATA);
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    String key = Codec.key(context, user, session);
    try (Jedis redis = Terms.connect(context)) {
      Transaction transaction = redis.multi();
      transaction.rpush(key, Codec.encodeEach(messages));
      transaction.ltrim(key, -Terms.WINDOW, -1);
      transaction.pexpireAt(key, context.clock().millis() + Terms.TTL_MILLIS);
      for (Object reply : transaction.exec()) {
        if (reply instanceof RuntimeException failure) {
          throw failure;
        }
      }
    }
  }

  @Override
  public List<Message> history(String user, String session) {
    try (Jedis redis = Terms.connect(context)) {
      return Codec.messages(redis.lrange(Codec.key(context, user, session), 0, -1));
    }
  }
}
