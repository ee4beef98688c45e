package dev.recallcheck.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.specimens.PostgresPool;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a check of the layer does not show. */
class PostgresConversationMemoryTest {
  private static final Message A = Message.of("a");

  private static LiveServer server;
  private static PostgresPool pool;

  @BeforeAll
  static void start() throws Exception {
    server = Fixtures.start(ServerTypes.named("postgres"));
    pool = new PostgresPool(server.url(Fixtures.port(server)));
  }

  @AfterAll
  static void stop() throws SQLException {
    pool.close();
    server.close();
  }

  private static PostgresConversationMemory open(String table) throws SQLException {
    PostgresConversationMemory memory =
        new PostgresConversationMemory(pool, table, 3, Duration.ofHours(1));
    memory.createTable();
    return memory;
  }

  @Test
  void whatPostgresCannotHoldAsTextComesBackExactly() throws SQLException {
    PostgresConversationMemory memory = open(Fixtures.namespace());
    List<Message> messages = List.of(Message.of("\0").withMetadata(Fixtures.AWKWARD_METADATA));
    memory.append("\0", "\ud83d", messages);

    assertThat(memory.history("\0", "\ud83d")).isEqualTo(messages);
    assertThat(memory.history("\\u0000", "\ud83d")).isEmpty();
    assertThat(memory.history("\0", "?")).isEmpty();
  }

  @Test
  void instancesThatStartTogetherShareOneTable() throws Exception {
    String table = Fixtures.namespace();
    Fixtures.race(3, thread -> open(table).append("u", "s", List.of(A)));

    assertThat(open(table).history("u", "s")).containsExactly(A, A, A);
  }

  @Test
  void anIdThatTheIndexCouldNotHoldAndATableThatIsNoPlainNameAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> open(Fixtures.namespace()).append("u".repeat(1000), "s", List.of(A)))
        .withMessageContaining("too long");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> open("my table"))
        .withMessageContaining("plain name");
  }
}
