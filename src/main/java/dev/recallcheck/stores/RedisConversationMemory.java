package dev.recallcheck.stores;

import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.stores.internal.ConnectionPool;
import dev.recallcheck.stores.internal.StorageKeys;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;

/**
 * Conversations in Redis, each a list of JSON messages under one key.
 *
 * <p>Every method on one conversation is linearizable, across threads and across instances. A write
 * keeps the newest {@code window} messages, drops any tool results that would then open the
 * conversation without their call, and starts the time to live afresh. Reads and {@link #pop} leave
 * that time alone.
 *
 * <p>{@link #listSessions} and {@link #clearAll} scan the database's keys, so they go session by
 * session, and take time in step with the size of the database.
 *
 * <p>Nothing is retried. A call that throws because its connection broke has happened once or not
 * at all, and the next call connects again.
 */
public class RedisConversationMemory implements ConversationMemory, AutoCloseable {
  private static final int TIMEOUT_MILLIS = 30_000;
  private static final int KEYS_PER_SCAN = 1000;

  /** Stands for the session in a key, to show where that goes. */
  private static final String ANY_SESSION = "AnySession";

  // Sent whole each time, so a write is one request and a restart has no script cache to lose.
  // ARGV: mode, window, time to live, number of expected messages, those messages, the new ones.
  private static final String WRITE =
      """
      local key, mode, window, ttl, expected = KEYS[1], ARGV[1], ARGV[2], ARGV[3], ARGV[4] + 0
      if mode == 'replaceIf' then
        local held = redis.call('LRANGE', key, 0, -1)
        if #held ~= expected then return 0 end
        for i = 1, expected do
          if held[i] ~= ARGV[4 + i] then return 0 end
        end
      end
      if mode ~= 'append' then redis.call('DEL', key) end
      for i = 5 + expected, #ARGV do redis.call('RPUSH', key, ARGV[i]) end
      redis.call('LTRIM', key, '-' .. window, -1)
      while string.find(redis.call('LINDEX', key, 0) or '', '^{"v":%d+,"role":"tool"') do
        redis.call('LPOP', key)
      end
      redis.call('PEXPIRE', key, ttl)
      return 1
      """;

  private final ConnectionPool<Jedis> pool;
  private final String namespace;
  private final Retention retention;

  /**
   * A memory on a server that needs no password. It connects on first use.
   *
   * @param namespace the prefix of every key
   * @param window the most messages that a conversation keeps
   * @param ttl how long a conversation outlives its last write
   */
  public RedisConversationMemory(
      String host, int port, String namespace, int window, Duration ttl) {
    this(() -> new Jedis(host, port, TIMEOUT_MILLIS), namespace, window, ttl);
  }

  /**
   * A memory whose connections you set up, with a password or TLS for instance.
   *
   * @param connect opens a new connection, which this memory reuses and closes
   */
  public RedisConversationMemory(
      Supplier<Jedis> connect, String namespace, int window, Duration ttl) {
    this.pool = new ConnectionPool<>(connect);
    this.namespace = namespace;
    this.retention = new Retention(window, ttl);
  }

  @Override
  public Set<Feature> features() {
    return MessageJson.FEATURES;
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    write("append", key(user, session), List.of(), messages);
  }

  @Override
  public List<Message> history(String user, String session) {
    return decode(read(key(user, session), 0));
  }

  @Override
  public List<Message> history(String user, String session, int last) {
    if (last < 0) {
      throw new IllegalArgumentException("last must not be negative, but is " + last);
    }
    // To Redis, -0 is the start of the list.
    return last == 0 ? List.of() : decode(read(key(user, session), -last));
  }

  @Override
  public void clear(String user, String session) {
    pool.use(redis -> redis.del(key(user, session)));
  }

  @Override
  public void replace(String user, String session, List<Message> messages) {
    write("replace", key(user, session), List.of(), messages);
  }

  @Override
  public boolean replaceIf(
      String user, String session, List<Message> expected, List<Message> messages) {
    String key = key(user, session);
    // Equal messages can differ as text. So values are compared here, and the script only checks
    // that the text is still what was read.
    while (true) {
      List<String> stored = read(key, 0);
      if (!MessageJson.sameValues(decode(stored), expected)) {
        return false;
      }
      if (write("replaceIf", key, stored, messages)) {
        return true;
      }
    }
  }

  @Override
  public Optional<Message> pop(String user, String session) {
    return pool.use(redis -> Optional.ofNullable(redis.rpop(key(user, session))))
        .map(MessageJson::decode);
  }

  @Override
  public List<String> listSessions(String user) {
    String sample = key(user, ANY_SESSION);
    int at = sample.lastIndexOf(ANY_SESSION);
    if (at < 0) {
      throw new IllegalStateException(
          "sessions cannot be listed, since a key does not spell its session");
    }
    String before = sample.substring(0, at);
    String after = sample.substring(at + ANY_SESSION.length());
    Set<String> sessions = new TreeSet<>();
    for (String key : scan(literal(before) + "*" + literal(after))) {
      String middle = key.substring(before.length(), key.length() - after.length());
      // A subclass may spell its keys without escapes.
      Stream.of(StorageKeys.part(middle), middle)
          .filter(session -> key(user, session).equals(key))
          .forEach(sessions::add);
    }
    return List.copyOf(sessions);
  }

  @Override
  public void clearAll(String user) {
    String[] keys =
        listSessions(user).stream().map(session -> key(user, session)).toArray(String[]::new);
    if (keys.length > 0) {
      pool.use(redis -> redis.del(keys));
    }
  }

  @Override
  public void close() {
    pool.close();
  }

  /** The Redis key of a conversation. No two conversations may share one. */
  protected String key(String user, String session) {
    return StorageKeys.join(namespace, "chat", user, session);
  }

  private static String literal(String text) {
    return text.replaceAll("[*?\\[\\]\\\\]", "\\\\$0");
  }

  private List<String> scan(String pattern) {
    ScanParams matching = new ScanParams().match(pattern).count(KEYS_PER_SCAN);
    List<String> keys = new ArrayList<>();
    String cursor = ScanParams.SCAN_POINTER_START;
    do {
      String from = cursor;
      ScanResult<String> page = pool.use(redis -> redis.scan(from, matching));
      keys.addAll(page.getResult());
      cursor = page.getCursor();
    } while (!cursor.equals(ScanParams.SCAN_POINTER_START));
    return keys;
  }

  private List<String> read(String key, int from) {
    return pool.use(redis -> redis.lrange(key, from, -1));
  }

  private boolean write(String mode, String key, List<String> expected, List<Message> messages) {
    List<String> arguments = new ArrayList<>();
    arguments.add(mode);
    arguments.add(Integer.toString(retention.window()));
    arguments.add(Long.toString(retention.ttl().toMillis()));
    arguments.add(Integer.toString(expected.size()));
    arguments.addAll(expected);
    for (Message kept : retention.newest(messages)) {
      arguments.add(MessageJson.encode(kept));
    }
    return pool.use(redis -> redis.eval(WRITE, List.of(key), arguments)).equals(1L);
  }

  private static List<Message> decode(List<String> stored) {
    return stored.stream().map(MessageJson::decode).toList();
  }
}
