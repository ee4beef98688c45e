import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.util.List;
import redis.clients.jedis.JedisPooled;

/** Replace the bodies with calls to your layer. RecallCheck's docs/adapters.md has more methods. */
final class MemoryAdapter implements ConversationMemory {
  private final JedisPooled redis;

  MemoryAdapter(Context context) {
    redis = new JedisPooled(context.url());
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    redis.rpush(key(user, session), messages.stream().map(Message::content).toArray(String[]::new));
  }

  @Override
  public List<Message> history(String user, String session) {
    return redis.lrange(key(user, session), 0, -1).stream().map(Message::of).toList();
  }

  @Override
  public void clear(String user, String session) {
    redis.del(key(user, session));
  }

  @Override
  public void close() {
    redis.close();
  }

  /** Take the length out to see a finding. */
  private static String key(String user, String session) {
    return user.length() + ":" + user + ":" + session;
  }
}
