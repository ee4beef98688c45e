package dev.recallcheck.stores;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.launch.LiveServer;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RedisConversationMemoryTest {
  private static final Message A = Message.of("a");
  private static final Message B = Message.of("b");
  private static final Message CALL =
      new Message("assistant", "", Map.of(), List.of(new ToolCall("c1", "add", "{}")), null);
  private static final Message RESULT = new Message("tool", "2", Map.of(), List.of(), "c1");

  private static LiveServer server;
  private RedisConversationMemory memory;

  @BeforeAll
  static void startServer() {
    server = Fixtures.start(REDIS);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @BeforeEach
  void open() throws IOException {
    memory =
        new RedisConversationMemory(
            "127.0.0.1", Fixtures.port(server), Fixtures.namespace(), 3, Duration.ofHours(1));
  }

  @AfterEach
  void close() {
    memory.close();
  }

  @Test
  void messagesComeBackExactly() {
    List<Message> messages = List.of(A.withMetadata(Fixtures.AWKWARD_METADATA), CALL, RESULT);
    memory.append("u", "s", messages);

    assertThat(memory.history("u", "s")).isEqualTo(messages);
    assertThat(memory.history("u", "s", 1)).containsExactly(RESULT);
    assertThat(memory.history("u", "s", 0)).isEmpty();
    assertThat(memory.pop("u", "s")).contains(RESULT);
  }

  @Test
  void similarIdsNameDifferentConversations() {
    memory.append("a:b", "c", List.of(A));
    memory.clear("a:b", "*");

    assertThat(memory.history("a", "b:c")).isEmpty();
    assertThat(memory.history("a%003ab", "c")).isEmpty();
    assertThat(memory.history("a:b", "c")).containsExactly(A);
  }

  @Test
  void aUsersSessionsAreListedAndErasedWhateverTheirIdsHold() {
    memory.append("*", "a:[b]", List.of(A));
    memory.append("*", "", List.of(A));
    memory.append("u", "s", List.of(B));
    assertThat(memory.listSessions("*")).containsExactlyInAnyOrder("a:[b]", "");

    memory.clearAll("*");

    assertThat(memory.listSessions("*")).isEmpty();
    assertThat(memory.history("u", "s")).containsExactly(B);
  }

  @Test
  void aToolResultLeavesTheWindowWithItsCall() {
    memory.append("u", "s", List.of(CALL, RESULT, A));
    memory.append("u", "s", List.of(B));

    assertThat(memory.history("u", "s")).containsExactly(A, B);
  }

  @Test
  void writesExtendAConversationsLifeAndReadsDoNot() {
    memory.append("u", "s", List.of(A));
    server.advance(Duration.ofMinutes(40));
    memory.append("u", "s", List.of(B));
    server.advance(Duration.ofMinutes(40));
    assertThat(memory.history("u", "s")).containsExactly(A, B);

    server.advance(Duration.ofMinutes(40));
    assertThat(memory.history("u", "s")).isEmpty();
  }

  @Test
  void replaceIfComparesByValue() {
    memory.replace("u", "s", List.of(A.withMetadata(ordered("x", "y", 1L))));

    assertThat(memory.replaceIf("u", "s", List.of(A), List.of())).isFalse();
    List<Message> equal = List.of(A.withMetadata(ordered("y", "x", 1.0)));
    assertThat(memory.replaceIf("u", "s", equal, List.of(B))).isTrue();
    assertThat(memory.history("u", "s")).containsExactly(B);
  }

  @Test
  void racingConditionalWritesLoseNoIncrement() throws Exception {
    memory.append("u", "s", List.of(Message.of("0")));
    Fixtures.race(
        8,
        thread -> {
          for (int done = 0; done < 25; ) {
            List<Message> seen = memory.history("u", "s");
            Message next = Message.of(String.valueOf(Integer.parseInt(seen.get(0).content()) + 1));
            done += memory.replaceIf("u", "s", seen, List.of(next)) ? 1 : 0;
          }
        });

    assertThat(memory.history("u", "s")).containsExactly(Message.of("200"));
  }

  @Test
  void aValueThatJsonCannotKeepRefusesTheWholeWrite() {
    List<Message> messages = List.of(A, B.withMetadata(Map.of("n", Double.NaN)));

    assertThatIllegalArgumentException().isThrownBy(() -> memory.append("u", "s", messages));
    assertThat(memory.history("u", "s")).isEmpty();
  }

  private static Map<String, Object> ordered(String first, String second, Object value) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put(first, value);
    map.put(second, value);
    return map;
  }
}
