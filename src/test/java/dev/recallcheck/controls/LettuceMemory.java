package dev.recallcheck.controls;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A conversation is a list, reached over one Lettuce connection that all threads share. */
public final class LettuceMemory implements ConversationMemory {
  // Lettuce logs a stack trace for each connection that a fault resets.
  private static final java.util.logging.Logger LOG =
      java.util.logging.Logger.getLogger("io.lettuce");

  static {
    LOG.setLevel(java.util.logging.Level.SEVERE);
  }

  private static final String APPEND =
      """
      for _, message in ipairs(ARGV) do redis.call('RPUSH', KEYS[1], message) end
      redis.call('LTRIM', KEYS[1], -%d, -1)
      return redis.call('PEXPIRE', KEYS[1], %d)
      """
          .formatted(Terms.WINDOW, Terms.TTL_MILLIS);
  // One client, and so one set of event loops, for all instances.
  private static final RedisClient CLIENT = RedisClient.create();

  static {
    // When Lettuce reconnects by itself, it sends unanswered commands again.
    CLIENT.setOptions(ClientOptions.builder().autoReconnect(false).build());
  }

  private final Context context;
  private StatefulRedisConnection<String, String> connection;

  public LettuceMemory(Context context) {
    this.context = context;
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    String[] keys = {Codec.key(context, user, session)};
    call(redis -> redis.eval(APPEND, ScriptOutputType.INTEGER, keys, Codec.encodeEach(messages)));
  }

  @Override
  public List<Message> history(String user, String session) {
    return Codec.messages(call(redis -> redis.lrange(Codec.key(context, user, session), 0, -1)));
  }

  @Override
  public void clear(String user, String session) {
    call(redis -> redis.del(Codec.key(context, user, session)));
  }

  @Override
  public Optional<Message> pop(String user, String session) {
    String newest = call(redis -> redis.rpop(Codec.key(context, user, session)));
    return Optional.ofNullable(newest).map(Codec::message);
  }

  @Override
  public synchronized void close() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }

  private <T> T call(Function<RedisCommands<String, String>, T> command) {
    StatefulRedisConnection<String, String> used = connected();
    try {
      return command.apply(used.sync());
    } catch (RedisCommandExecutionException answered) {
      throw answered;
    } catch (RedisException broken) {
      // It may still claim to be open when the next call comes.
      discard(used);
      throw broken;
    }
  }

  private synchronized StatefulRedisConnection<String, String> connected() {
    if (connection == null || !connection.isOpen()) {
      close();
      connection = CLIENT.connect(RedisURI.create(context.host(), context.port()));
    }
    return connection;
  }

  private synchronized void discard(StatefulRedisConnection<String, String> broken) {
    if (broken.equals(connection)) {
      close();
    }
  }
}
