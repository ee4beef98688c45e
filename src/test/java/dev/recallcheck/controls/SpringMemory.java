package dev.recallcheck.controls;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import io.lettuce.core.resource.ClientResources;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/**
 * A conversation is a list, behind Spring Data Redis on Lettuce with its default options. Lettuce
 * sends unanswered commands again, and so does the layer, so each write leaves a receipt that makes
 * its repeat harmless.
 */
public final class SpringMemory implements ConversationMemory {
  // Lettuce logs each connection that a fault closes, and Netty each handshake that a close ends.
  private static final List<Logger> LOGS =
      List.of(Logger.getLogger("io.lettuce"), Logger.getLogger("io.netty.util.concurrent"));

  static {
    LOGS.forEach(log -> log.setLevel(Level.OFF));
  }

  private static final RedisScript<String> WRITE =
      RedisScript.of(
          """
          local list, receipt, action = KEYS[1], KEYS[2], ARGV[1]
          local answer = redis.call('GET', receipt)
          if answer then return answer end
          answer = action == 'pop' and redis.call('RPOP', list) or ''
          if action == 'replace' then redis.call('DEL', list) end
          if #ARGV > 1 then
            for i = 2, #ARGV do redis.call('RPUSH', list, ARGV[i]) end
            redis.call('LTRIM', list, -%d, -1)
            redis.call('PEXPIRE', list, %d)
          end
          redis.call('SET', receipt, answer, 'EX', 600)
          return answer
          """
              .formatted(Terms.WINDOW, Terms.TTL_MILLIS),
          String.class);

  // One set of event loops for all instances, as an application has.
  private static final ClientResources RESOURCES = ClientResources.create();

  private static final RetryTemplate RETRIES =
      new RetryTemplate(
          RetryPolicy.builder()
              .includes(DataAccessException.class)
              .delay(Duration.ofMillis(20))
              .build());

  private final Context context;
  private final LettuceConnectionFactory connections;
  private final StringRedisTemplate redis;

  public SpringMemory(Context context) {
    this.context = context;
    connections =
        new LettuceConnectionFactory(
            new RedisStandaloneConfiguration(context.host(), context.port()),
            LettuceClientConfiguration.builder().clientResources(RESOURCES).build());
    connections.start();
    redis = new StringRedisTemplate(connections);
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.STRING_METADATA, Feature.INTEGER_METADATA, Feature.BOOLEAN_METADATA);
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    write(user, session, "append", messages);
  }

  @Override
  public List<Message> history(String user, String session) {
    String key = Codec.key(context, user, session);
    return Codec.messages(RETRIES.invoke(() -> redis.opsForList().range(key, 0, -1)));
  }

  @Override
  public void replace(String user, String session, List<Message> messages) {
    write(user, session, "replace", messages);
  }

  @Override
  public void clear(String user, String session) {
    replace(user, session, List.of());
  }

  @Override
  public Optional<Message> pop(String user, String session) {
    String newest = write(user, session, "pop", List.of());
    return newest.isEmpty() ? Optional.empty() : Optional.of(Codec.message(newest));
  }

  @Override
  public void close() {
    connections.destroy();
  }

  private String write(String user, String session, String action, List<Message> messages) {
    String receipt = context.namespace() + "/receipt/" + UUID.randomUUID();
    List<String> keys = List.of(Codec.key(context, user, session), receipt);
    Object[] arguments =
        Stream.concat(Stream.of(action), Stream.of(Codec.encodeEach(messages))).toArray();
    return RETRIES.invoke(() -> redis.execute(WRITE, keys, arguments));
  }
}
