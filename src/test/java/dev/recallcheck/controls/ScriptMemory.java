package dev.recallcheck.controls;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.stores.internal.ConnectionPool;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisNoScriptException;

/** A conversation is a list, written by a script that is sent only when the server lacks it. */
public final class ScriptMemory implements ConversationMemory {
  private static final String SCRIPT =
      """
      if ARGV[1] == 'replace' then redis.call('UNLINK', KEYS[1]) end
      for i = 2, #ARGV do redis.call('LPUSH', KEYS[1], ARGV[i]) end
      redis.call('LTRIM', KEYS[1], 0, %d)
      repeat
        local oldest = redis.call('LINDEX', KEYS[1], -1)
        local orphan = oldest and cjson.decode(oldest).role == 'tool'
        if orphan then redis.call('RPOP', KEYS[1]) end
      until not orphan
      return redis.call('PEXPIRE', KEYS[1], %d)
      """
          .formatted(Terms.WINDOW - 1, Terms.TTL_MILLIS);
  private static final String DIGEST = sha1(SCRIPT);

  private final Context context;
  private final ConnectionPool<Jedis> pool;

  public ScriptMemory(Context context) {
    this.context = context;
    pool = new ConnectionPool<>(() -> Terms.connect(context));
  }

  @Override
  public Set<Feature> features() {
    return Set.of(
        Feature.ROLES,
        Feature.TOOL_CALLS,
        Feature.STRING_METADATA,
        Feature.INTEGER_METADATA,
        Feature.FRACTION_METADATA,
        Feature.BOOLEAN_METADATA,
        Feature.LIST_METADATA,
        Feature.NESTED_METADATA);
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    run("append", Codec.key(context, user, session), messages);
  }

  @Override
  public List<Message> history(String user, String session) {
    return history(user, session, Terms.WINDOW);
  }

  @Override
  public List<Message> history(String user, String session, int last) {
    List<String> newestFirst = pool.use(r -> r.lrange(Codec.key(context, user, session), 0, -1));
    List<String> wanted = new ArrayList<>(newestFirst.stream().limit(last).toList());
    Collections.reverse(wanted);
    return Codec.messages(wanted);
  }

  @Override
  public void replace(String user, String session, List<Message> messages) {
    run("replace", Codec.key(context, user, session), messages);
  }

  @Override
  public Optional<Message> pop(String user, String session) {
    String newest = pool.use(redis -> redis.lpop(Codec.key(context, user, session)));
    return Optional.ofNullable(newest).map(Codec::message);
  }

  @Override
  public void close() {
    pool.close();
  }

  private void run(String mode, String key, List<Message> messages) {
    List<String> arguments =
        Stream.concat(Stream.of(mode), Stream.of(Codec.encodeEach(messages))).toList();
    pool.use(
        redis -> {
          try {
            return redis.evalsha(DIGEST, List.of(key), arguments);
          } catch (JedisNoScriptException e) {
            return redis.eval(SCRIPT, List.of(key), arguments);
          }
        });
  }

  private static String sha1(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-1").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-1", e);
    }
  }
}
