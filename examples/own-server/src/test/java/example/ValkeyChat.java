package example;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.net.URI;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** A list for each conversation. */
class ValkeyChat implements ConversationMemory {
  final URI url;

  ValkeyChat(Context context) {
    this.url = context.url();
  }

  static String key(String user, String session) {
    return user.length() + ":" + user + ":" + session;
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    try (Jedis valkey = new Jedis(url)) {
      valkey.rpush(
          key(user, session), messages.stream().map(Message::content).toArray(String[]::new));
    }
  }

  @Override
  public List<Message> history(String user, String session) {
    try (Jedis valkey = new Jedis(url)) {
      return valkey.lrange(key(user, session), 0, -1).stream().map(Message::of).toList();
    }
  }

  /** The mistake: an append whose reply is lost is sent again. */
  static final class Retrying extends ValkeyChat {
    Retrying(Context context) {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) {
      try {
        super.append(user, session, messages);
      } catch (JedisConnectionException e) {
        super.append(user, session, messages);
      }
    }
  }
}
