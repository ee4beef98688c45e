import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.net.URI;
import java.util.List;
import redis.clients.jedis.Jedis;

/**
 * Replace the bodies with calls to your layer, and override close() if it keeps connections.
 * RecallCheck's docs/operations.md has more methods.
 */
final class MemoryAdapter implements ConversationMemory {
  private final URI url;

  MemoryAdapter(Context context) {
    url = context.url();
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    try (Jedis redis = new Jedis(url)) {
      redis.rpush(
          key(user, session), messages.stream().map(Message::content).toArray(String[]::new));
    }
  }

  @Override
  public List<Message> history(String user, String session) {
    try (Jedis redis = new Jedis(url)) {
      return redis.lrange(key(user, session), 0, -1).stream().map(Message::of).toList();
    }
  }

  @Override
  public void clear(String user, String session) {
    try (Jedis redis = new Jedis(url)) {
      redis.del(key(user, session));
    }
  }

  /** Take the length out to see a finding. */
  private static String key(String user, String session) {
    return user.length() + ":" + user + ":" + session;
  }
}
