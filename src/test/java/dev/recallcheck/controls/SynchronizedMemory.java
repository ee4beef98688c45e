package dev.recallcheck.controls;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

/**
 * A conversation is one JSON value, read and set under this object's monitor. That is correct while
 * all threads share one instance, and loses writes between two.
 */
public final class SynchronizedMemory implements ConversationMemory {
  private final Context context;

  public SynchronizedMemory(Context context) {
    this.context = context;
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.ROLES, Feature.TOOL_CALLS, Feature.FRACTION_METADATA);
  }

  @Override
  public synchronized void append(String user, String session, List<Message> messages) {
    replace(user, session, Terms.windowed(history(user, session), messages));
  }

  @Override
  public synchronized List<Message> history(String user, String session) {
    try (Jedis redis = Terms.connect(context)) {
      return Codec.conversation(redis.get(Codec.key(context, user, session)));
    }
  }

  @Override
  public synchronized void replace(String user, String session, List<Message> messages) {
    String value = Codec.encode(Terms.windowed(List.of(), messages));
    try (Jedis redis = Terms.connect(context)) {
      redis.set(Codec.key(context, user, session), value, new SetParams().px(Terms.TTL_MILLIS));
    }
  }
}
