package dev.recallcheck.controls;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Response;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.params.SetParams;

/** A conversation is one JSON value, rewritten under WATCH until no other writer interferes. */
public final class WatchMemory implements ConversationMemory {
  private final Context context;

  public WatchMemory(Context context) {
    this.context = context;
  }

  @Override
  public Set<Feature> features() {
    return Set.of(
        Feature.ROLES, Feature.TOOL_CALLS, Feature.STRING_METADATA, Feature.INTEGER_METADATA);
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    rewriteIf(user, session, held -> true, held -> Terms.windowed(held, messages));
  }

  @Override
  public List<Message> history(String user, String session) {
    try (Jedis redis = Terms.connect(context)) {
      return Codec.conversation(redis.get(Codec.key(context, user, session)));
    }
  }

  @Override
  public void clear(String user, String session) {
    try (Jedis redis = Terms.connect(context)) {
      redis.del(Codec.key(context, user, session));
    }
  }

  @Override
  public boolean replaceIf(
      String user, String session, List<Message> expected, List<Message> messages) {
    return rewriteIf(user, session, expected::equals, held -> Terms.windowed(List.of(), messages));
  }

  private boolean rewriteIf(
      String user,
      String session,
      Predicate<List<Message>> wanted,
      UnaryOperator<List<Message>> change) {
    String key = Codec.key(context, user, session);
    try (Jedis redis = Terms.connect(context)) {
      while (true) {
        redis.watch(key);
        List<Message> held = Codec.conversation(redis.get(key));
        if (!wanted.test(held)) {
          return false;
        }
        String value = Codec.encode(change.apply(held));
        Transaction transaction = redis.multi();
        Response<String> set = transaction.set(key, value, new SetParams().px(Terms.TTL_MILLIS));
        if (transaction.exec() != null) {
          // This throws if the SET failed inside the transaction.
          return set.get() != null;
        }
      }
    }
  }
}
