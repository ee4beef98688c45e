package dev.recallcheck.missed;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** A conversation is a list. Each call is one command, which is never sent again. */
class ListChat extends OnRedis implements ConversationMemory {
  ListChat(Context context) {
    super(context);
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.ROLES, Feature.TOOL_CALLS);
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    String[] encoded = messages.stream().map(OnRedis::encode).toArray(String[]::new);
    pool.use(redis -> redis.rpush(key("chat", user, session), encoded));
  }

  @Override
  public List<Message> history(String user, String session) {
    List<String> held = pool.use(redis -> redis.lrange(key("chat", user, session), 0, -1));
    return held.stream().map(json -> decode(json, Message.class)).toList();
  }

  @Override
  public void clear(String user, String session) {
    pool.use(redis -> redis.del(key("chat", user, session)));
  }

  /** Takes a deletion for safe to repeat, though another client may have written in between. */
  static final class ResendsDeletion extends ListChat {
    ResendsDeletion(Context context) {
      super(context);
    }

    @Override
    public void clear(String user, String session) {
      try {
        super.clear(user, session);
      } catch (JedisConnectionException lost) {
        super.clear(user, session);
      }
    }
  }

  /** Shows one result for each call id, though a model may use an id again in a later round. */
  static final class DropsRepeatedResult extends ListChat {
    DropsRepeatedResult(Context context) {
      super(context);
    }

    @Override
    public List<Message> history(String user, String session) {
      Set<String> answered = new HashSet<>();
      List<Message> shown = new ArrayList<>();
      for (Message message : super.history(user, session)) {
        if (message.toolCallId() == null || answered.add(message.toolCallId())) {
          shown.add(message);
        }
      }
      return shown;
    }
  }
}
