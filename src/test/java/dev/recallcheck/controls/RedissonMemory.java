package dev.recallcheck.controls;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.redisson.Redisson;
import org.redisson.api.RLock;
import org.redisson.api.RMapCache;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;

/**
 * A conversation is one JSON value, which writers read and set while they hold an {@link RLock}.
 * Redisson sends a command again when its reply is lost, which does no harm to a whole value.
 */
public class RedissonMemory implements ConversationMemory {
  final Context context;
  final RedissonClient redisson;

  public RedissonMemory(Context context) {
    Config config = new Config().setCodec(StringCodec.INSTANCE);
    config.useSingleServer().setAddress(context.url().toString());
    this.context = context;
    this.redisson = Redisson.create(config);
  }

  /** The same, with each conversation as an entry of one {@link RMapCache}. */
  public static final class InMapCache extends RedissonMemory {
    private final RMapCache<String, String> conversations;

    public InMapCache(Context context) {
      super(context);
      this.conversations = redisson.getMapCache(context.namespace() + "/conversations");
    }

    @Override
    String load(String key) {
      return conversations.get(key);
    }

    @Override
    void store(String key, String value) {
      conversations.fastPut(key, value, Terms.TTL_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  String load(String key) {
    return redisson.<String>getBucket(key).get();
  }

  void store(String key, String value) {
    redisson.getBucket(key).set(value, Duration.ofMillis(Terms.TTL_MILLIS));
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    rewrite(user, session, held -> Terms.windowed(held, messages));
  }

  @Override
  public List<Message> history(String user, String session) {
    return Codec.conversation(load(Codec.key(context, user, session)));
  }

  @Override
  public void clear(String user, String session) {
    rewrite(user, session, held -> List.of());
  }

  private void rewrite(String user, String session, UnaryOperator<List<Message>> change) {
    String key = Codec.key(context, user, session);
    RLock lock = redisson.getLock(context.namespace() + "/lock/" + key);
    lock.lock();
    try {
      store(key, Codec.encode(change.apply(Codec.conversation(load(key)))));
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void close() {
    redisson.shutdown();
  }
}
