package dev.recallcheck;

import static dev.recallcheck.internal.launch.ServerFixtures.CHROMA;
import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.Servers;
import dev.recallcheck.stores.ChromaLongTermMemory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** Whole checks on a server that the user names by its URL. */
class OwnServerTest {
  @TempDir Path reports;

  private static LiveServer start(ServerType type) {
    return Servers.start(ServerSpec.of(type), System.err::println);
  }

  private static String address(LiveServer server) throws IOException {
    try (Socket socket = server.connect()) {
      return "127.0.0.1:" + socket.getPort();
    }
  }

  private Check<ConversationMemory> check(Adapter.Factory<ConversationMemory> layer, String url) {
    return RecallCheck.conversation(layer)
        .on(Server.redis().url(url))
        .seed(1)
        .scenarios(24)
        .stopAtFirstFinding()
        .reportsIn(reports);
  }

  @Test
  void aCheckStaysInsideItsRedisDatabaseAndSaysWhatItLeftOut() throws IOException {
    try (LiveServer server = start(REDIS);
        Jedis owner = new Jedis(URI.create("redis://" + address(server)))) {
      owner.set("precious", "data");
      owner.configSet("requirepass", "secret-word");
      String url = "redis://:secret-word@" + address(server);

      assertThatThrownBy(() -> check(ListMemory::new, url).run())
          .hasMessageContaining("not empty")
          .hasMessageNotContaining("secret-word");

      Result careful = check(ListMemory::new, url + "/3").scenarios(60).run();
      assertThat(careful.holds()).as("%s", careful).isTrue();
      assertThat(careful.toString())
          .contains("restart, kill (the server is yours)")
          .doesNotContain("secret-word", "the rest of the sweep");

      Adapter.Factory<ConversationMemory> wipes =
          context ->
              new ListMemory(context) {
                @Override
                public void clear(String user, String session) {
                  try (Jedis redis = connect()) {
                    redis.select(0);
                    redis.flushAll();
                  }
                }
              };
      assertThat(check(wipes, url + "/3").run().findings())
          .extracting(Finding::anomaly)
          .containsExactly("lost-write");

      assertThat(owner.get("precious")).isEqualTo("data");
      assertThat(owner.info("keyspace")).contains("db0:keys=1").doesNotContain("db3");
    }
  }

  @Test
  void aServerOfOursThatEndsIsNoFindingAgainstTheLayer() {
    Check<ConversationMemory> check =
        RecallCheck.conversation(
                context ->
                    new ListMemory(context) {
                      @Override
                      public void append(String user, String session, List<Message> messages)
                          throws Exception {
                        if (user.equals("alice")) {
                          try (Jedis redis = connect()) {
                            redis.shutdown();
                          }
                        }
                        super.append(user, session, messages);
                      }
                    })
            .seed(1)
            .scenarios(24)
            .faults("none")
            .reportsIn(reports);

    assertThatThrownBy(check::run)
        .hasMessageContaining("the redis server ended during a scenario")
        .hasMessageContaining("User requested shutdown");
    assertThat(reports).isEmptyDirectory();
  }

  @Test
  void aLayerThatWillNotOpenIsQuotedWithoutItsPassword() {
    Adapter.Factory<ConversationMemory> broken =
        context -> {
          throw new UncheckedIOException(new IOException("cannot reach redis://me:word@host"));
        };
    assertThatThrownBy(RecallCheck.conversation(broken).on(Server.none()).reportsIn(reports)::run)
        .hasMessageEndingWith("cannot reach redis://***@host")
        .hasMessageNotContainingAny("word", "caused by");
  }

  @Test
  void aCheckPassesOnTheUsersChroma() throws IOException {
    try (LiveServer server = start(CHROMA)) {
      Result result =
          RecallCheck.longTerm(
                  c -> new ChromaLongTermMemory(c.host(), c.port(), c.namespace(), c.embedder()))
              .on(Server.chroma().url("http://" + address(server)))
              .contract("models/chroma.yaml")
              .seed(1)
              .scenarios(8)
              .reportsIn(reports)
              .run();
      assertThat(result.holds()).as("%s", result).isTrue();
      assertThat(result.toString()).contains("the rest of the sweep (the check ended after ");
    }
  }

  @Test
  void aChromaLayerThatIgnoresItsNamespaceStillStartsEachScenarioEmpty() {
    Result result =
        RecallCheck.longTerm(
                c -> new ChromaLongTermMemory(c.host(), c.port(), "always-the-same", c.embedder()))
            .seed(1)
            .scenarios(6)
            .reportsIn(reports)
            .run();
    assertThat(result.holds()).as("%s", result).isTrue();
  }
}
