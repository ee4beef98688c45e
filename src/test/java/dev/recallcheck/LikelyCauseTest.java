package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisDataException;

/** The causes that no specimen shows, since the specimens write by script. */
class LikelyCauseTest {
  private static final String EXPIRING = "memory: conversation\nttl: 1h\nrefreshOn: [write]";

  @TempDir Path reports;

  /** Its keys are inside the namespace, so that a plain scenario runs past the gate. */
  private static class Layer extends ListMemory {
    Layer(Context context) {
      super(context);
    }

    @Override
    protected String key(String user, String session) {
      return context.namespace() + ":" + super.key(user, session);
    }
  }

  private String finding(
      Adapter.Factory<Layer> layer, UnaryOperator<Check<ConversationMemory>> more) {
    Result result =
        more.apply(RecallCheck.conversation(layer).faults())
            .seed(1)
            .scenarios(400)
            .stopAtFirstFinding()
            .reportsIn(reports)
            .run();
    assertThat(result.findings()).as(result.toString()).hasSize(1);
    return result.findings().get(0).toString();
  }

  @Test
  void aClearThatListsItsKeysSendsAnIdAsAPattern() {
    Adapter.Factory<Layer> layer =
        context ->
            new Layer(context) {
              @Override
              public void clear(String user, String session) {
                try (Jedis redis = connect()) {
                  redis.del(key(user, session));
                  if (session.equals("*")) {
                    redis.keys(key(user, session)).forEach(redis::del);
                  }
                }
              }
            };

    assertThat(finding(layer, check -> check))
        .containsPattern("Likely cause: KEYS ns:\\S+\\*, sent for .* also matches the key ns:");
  }

  @Test
  void aListThatNeverGetsAnExpiryIsNamed() {
    assertThat(finding(Layer::new, check -> check.contractText(EXPIRING)))
        .startsWith("missed-expiry")
        .contains("Likely cause: no request gives the key ns:5:alice:s1 an expiry");
  }

  @Test
  void aSetThatTakesTheExpiryOffIsNamed() {
    Adapter.Factory<Layer> layer =
        context ->
            new Layer(context) {
              @Override
              public void append(String user, String session, List<Message> messages) {
                try (Jedis redis = connect()) {
                  String old = redis.get(key(user, session));
                  String more =
                      messages.stream().map(m -> m.content() + "\0").reduce("", String::concat);
                  redis.set(key(user, session), old == null ? more : old + more);
                  if (old == null) {
                    redis.expire(key(user, session), 3600);
                  }
                }
              }

              @Override
              public List<Message> history(String user, String session) {
                try (Jedis redis = connect()) {
                  String all = redis.get(key(user, session));
                  List<String> parts = List.of((all == null ? "" : all).split("\0", -1));
                  return parts.subList(0, parts.size() - 1).stream().map(Message::of).toList();
                }
              }
            };

    assertThat(finding(layer, check -> check.contractText(EXPIRING + "\nconcurrentCalls: false")))
        .contains("Likely cause: SET takes the expiry off the key ns:5:alice:s1");
  }

  @Test
  void anErrorThatTheLayerSwallowsIsNamed() {
    Adapter.Factory<Layer> layer =
        context ->
            new Layer(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                try {
                  super.append(user, session, messages);
                } catch (JedisDataException ignored) {
                  // The bug.
                }
              }
            };

    assertThat(finding(layer, check -> check.faults("refuse")))
        .contains("Likely cause: append returns as if all were well, although its RPUSH failed");
  }
}
