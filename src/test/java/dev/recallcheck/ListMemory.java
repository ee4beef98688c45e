package dev.recallcheck;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.util.List;
import redis.clients.jedis.Jedis;

/** A small correct layer over Redis lists, which tests break in one way each. */
public class ListMemory implements ConversationMemory {
  protected final Context context;

  public ListMemory(Context context) {
    this.context = context;
  }

  protected Jedis connect() {
    return new Jedis(context.host(), context.port());
  }

  protected String key(String user, String session) {
    return user.length() + ":" + user + ":" + session;
  }

  @Override
  public void append(String user, String session, List<Message> messages) throws Exception {
    try (Jedis redis = connect()) {
      redis.rpush(
          key(user, session), messages.stream().map(Message::content).toArray(String[]::new));
    }
  }

  @Override
  public List<Message> history(String user, String session) throws Exception {
    try (Jedis redis = connect()) {
      return redis.lrange(key(user, session), 0, -1).stream().map(Message::of).toList();
    }
  }
}
