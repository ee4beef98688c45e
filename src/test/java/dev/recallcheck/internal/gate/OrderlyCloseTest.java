package dev.recallcheck.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.Finding;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.gate.Traffic.Fate;
import dev.recallcheck.internal.launch.ServerTypes;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import java.io.IOException;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Clients tell a connection that was closed from one that was reset, so faults do both. */
class OrderlyCloseTest {
  // Lettuce logs each reconnection.
  private static final Logger LOG = Logger.getLogger("io.lettuce");

  static {
    LOG.setLevel(Level.SEVERE);
  }

  @RegisterExtension final GatedServer setup = new GatedServer(ServerTypes.named("redis"));

  @ParameterizedTest
  @CsvSource({"CLOSE_REQUEST, 0", "CLOSE_REPLY, 1"})
  void aCloseEndsTheStreamAlthoughMoreRequestsAreUnread(Fate fate, long keys) throws IOException {
    setup.traffic.decide("SET", fate);
    RawClient wire = setup.wire(setup.port()).send("SET k v" + "\r\nINCR n".repeat(1000));

    assertThat(wire.socket.getInputStream().read()).isEqualTo(-1);
    assertThat(setup.direct().call("DBSIZE")).isEqualTo(keys);
  }

  @ParameterizedTest
  @EnumSource(names = {"DROP_REQUEST", "DROP_REPLY"})
  void aDropResetsTheConnection(Fate fate) throws IOException {
    setup.traffic.decide("SET", fate);
    RawClient wire = setup.wire(setup.port()).send("SET k v");

    assertThatThrownBy(wire.socket.getInputStream()::read).isInstanceOf(SocketException.class);
  }

  @Test
  void aPushThatLettuceSendsAgainIsADuplicate(@TempDir Path reports) {
    try (RedisClient lettuce = RedisClient.create()) {
      var result =
          RecallCheck.conversation(context -> new Pushes(lettuce, context))
              .faults("drop-reply")
              .seed(1)
              .scenarios(100)
              .stopAtFirstFinding()
              .reportsIn(reports)
              .run();

      assertThat(result.findings()).extracting(Finding::anomaly).containsExactly("duplicate");
    }
  }

  private static final class Pushes implements ConversationMemory {
    private final StatefulRedisConnection<String, String> redis;

    Pushes(RedisClient lettuce, Context context) {
      redis = lettuce.connect(RedisURI.create(context.host(), context.port()));
    }

    @Override
    public void append(String user, String session, List<Message> messages) {
      String[] texts = messages.stream().map(Message::content).toArray(String[]::new);
      redis.sync().rpush(user.length() + ":" + user + session, texts);
    }

    @Override
    public List<Message> history(String user, String session) {
      List<String> texts = redis.sync().lrange(user.length() + ":" + user + session, 0, -1);
      return texts.stream().map(Message::of).toList();
    }

    @Override
    public void close() {
      redis.close();
    }
  }
}
