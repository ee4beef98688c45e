package dev.recallcheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.params.SetParams;

/**
 * Bugs on a path that a layer takes only after a wait, a fault or a removal, or for some values.
 */
class HiddenPathsTest {
  @TempDir Path reports;

  private void assertSwept(Check<?> check, String anomaly, int mostSteps) {
    Expect.finding(check.search("sweep").reportsIn(reports), anomaly, mostSteps);
  }

  /** Keeps a conversation as one value, whose lines are its messages. */
  private static class Document extends ListMemory {
    Document(Context context) {
      super(context);
    }

    static String longer(String held, List<Message> messages) {
      return messages.stream()
          .map(message -> URLEncoder.encode(message.content(), UTF_8) + "\n")
          .collect(Collectors.joining("", Objects.toString(held, ""), ""));
    }

    @Override
    public List<Message> history(String user, String session) {
      try (Jedis redis = connect()) {
        return Objects.toString(redis.get(key(user, session)), "")
            .lines()
            .map(line -> Message.of(URLDecoder.decode(line, UTF_8)))
            .toList();
      }
    }
  }

  @Test
  void aLockThatIsForgottenWhileACallWaitsForItLetsAThirdCallIn() {
    Adapter.Factory<ConversationMemory> layer =
        context ->
            new Document(context) {
              private final Map<String, ReentrantLock> locks = new ConcurrentHashMap<>();

              @Override
              public void append(String user, String session, List<Message> messages) {
                String key = key(user, session);
                ReentrantLock lock = locks.computeIfAbsent(key, any -> new ReentrantLock());
                lock.lock();
                try (Jedis redis = connect()) {
                  redis.set(key, longer(redis.get(key), messages));
                } finally {
                  locks.remove(key, lock);
                  lock.unlock();
                }
              }
            };

    assertSwept(RecallCheck.conversation(layer).sharedInstance().faults(), "lost-write", 4);
  }

  @Test
  void aReadThatIsRepeatedOnANewConnectionHasLostItsWatch() {
    Adapter.Factory<ConversationMemory> layer =
        context ->
            new Document(context) {
              @Override
              public void append(String user, String session, List<Message> messages) {
                String key = key(user, session);
                boolean written = false;
                while (!written) {
                  try (Jedis first = connect();
                      Jedis second = connect()) {
                    Jedis redis = first;
                    redis.watch(key);
                    String held;
                    try {
                      held = redis.get(key);
                    } catch (JedisConnectionException lost) {
                      redis = second;
                      held = redis.get(key);
                    }
                    Transaction write = redis.multi();
                    write.set(key, longer(held, messages));
                    written = write.exec() != null;
                  }
                }
              }
            };

    assertSwept(RecallCheck.conversation(layer).faults("drop-reply"), "lost-write", 4);
  }

  @Test
  void aLongTextThatIsKeptApartDoesNotShareTheRefreshedLife() {
    Adapter.Factory<ConversationMemory> layer =
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages) {
                try (Jedis redis = connect()) {
                  Transaction write = redis.multi();
                  for (Message message : messages) {
                    String text = "=" + message.content();
                    if (text.length() > 2000) {
                      text = "@" + UUID.randomUUID();
                      write.set(text, message.content(), SetParams.setParams().ex(3600));
                    }
                    write.rpush(key(user, session), text);
                  }
                  write.expire(key(user, session), 3600);
                  write.exec();
                }
              }

              @Override
              public List<Message> history(String user, String session) {
                try (Jedis redis = connect()) {
                  return redis.lrange(key(user, session), 0, -1).stream()
                      .map(text -> text.startsWith("@") ? redis.get(text) : text.substring(1))
                      .filter(Objects::nonNull)
                      .map(Message::of)
                      .toList();
                }
              }
            };
    String contract = "{memory: conversation, ttl: 1h, refreshOn: [write]}";

    assertSwept(RecallCheck.conversation(layer).contractText(contract).faults(), "early-expiry", 5);
  }

  @Test
  void aReadThatTidiesUpAfterAClearErasesARacingAppend() {
    Adapter.Factory<ConversationMemory> layer =
        context ->
            new Document(context) {
              @Override
              public void append(String user, String session, List<Message> messages) {
                try (Jedis redis = connect()) {
                  redis.append(key(user, session), longer("", messages));
                }
              }

              @Override
              public void clear(String user, String session) {
                try (Jedis redis = connect()) {
                  redis.set(key(user, session), "");
                }
              }

              @Override
              public List<Message> history(String user, String session) {
                try (Jedis redis = connect()) {
                  if ("".equals(redis.get(key(user, session)))) {
                    redis.del(key(user, session));
                    return List.of();
                  }
                }
                return super.history(user, session);
              }
            };

    assertSwept(RecallCheck.conversation(layer).faults(), "lost-write", 4);
  }
}
