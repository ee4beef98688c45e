package dev.recallcheck.internal.servers.redis;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static dev.recallcheck.internal.launch.ServerFixtures.port;
import static dev.recallcheck.internal.launch.ServerFixtures.process;
import static dev.recallcheck.internal.launch.ServerFixtures.start;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Check;
import dev.recallcheck.Commands;
import dev.recallcheck.Commands.Ran;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.stores.ChromaLongTermMemory;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user meets whose build excludes Jedis. */
class WithoutJedisTest {
  @TempDir Path reports;

  /** A user's test, on the server that its first argument names. */
  static final class UsersTest {
    public static void main(String[] args) {
      Check<?> embedded = RecallCheck.conversation(context -> new Embedded(context.namespace()));
      Check<?> onChroma =
          RecallCheck.longTerm(
              c -> new ChromaLongTermMemory(c.host(), c.port(), c.namespace(), c.embedder()));
      Check<?> check =
          switch (args[0]) {
            case "chroma" -> onChroma.on(Server.chroma().asProcess());
            case "none" -> embedded.on(Server.none());
            case "redis" -> embedded.on(Server.redis().asProcess());
            default -> embedded.on(Server.redis().url(args[0]));
          };
      check.seed(1).scenarios(3).reportsIn(Path.of(args[1])).assertHolds();
    }
  }

  private record Embedded(String namespace) implements ConversationMemory {
    private static final Map<List<String>, List<Message>> STORE = new ConcurrentHashMap<>();

    @Override
    public void append(String user, String session, List<Message> messages) {
      STORE.merge(
          List.of(namespace, user, session),
          List.copyOf(messages),
          (held, added) -> Stream.concat(held.stream(), added.stream()).toList());
    }

    @Override
    public List<Message> history(String user, String session) {
      return STORE.getOrDefault(List.of(namespace, user, session), List.of());
    }
  }

  private Ran checkOn(String server) throws Exception {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !new File(entry).getName().startsWith("jedis-"))
            .collect(Collectors.joining(File.pathSeparator));
    String java = System.getProperty("java.home") + "/bin/java";
    String main = UsersTest.class.getName();
    return Commands.run(
        new ProcessBuilder(
            java, "-XX:TieredStopAtLevel=1", "-cp", classPath, main, server, reports.toString()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"chroma", "none"})
  void aCheckOnAnotherServerPasses(String server) throws Exception {
    Ran ran = checkOn(server);

    assertThat(ran.exit()).as(ran.err()).isZero();
  }

  @Test
  void aCheckOnRedisNamesTheCauseAndTheRemedy() throws Exception {
    try (LiveServer theirs = start(process(REDIS))) {
      for (String server : List.of("redis", "redis://127.0.0.1:" + port(theirs))) {
        assertThat(checkOn(server).err())
            .contains("SetupException", "Jedis is missing", "add redis.clients:jedis");
      }
    }
  }
}
