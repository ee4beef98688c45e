package dev.recallcheck;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Message;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.util.SafeEncoder;

/** The indexes of Redis's modules span all databases. {@code .ci/modules} provides the server. */
class RedisModulesIT {
  private static final String CREATE = "FT.CREATE theirs SCHEMA text TEXT";

  @TempDir Path reports;
  private final UsersServer server = new UsersServer(REDIS);
  private final Jedis owner = server.redis(0);

  @AfterEach
  void stop() {
    owner.close();
    server.close();
  }

  private static String send(Jedis redis, String line) {
    String[] words = line.split(" ");
    Object reply =
        redis.sendCommand(
            () -> words[0].getBytes(UTF_8), Arrays.copyOfRange(words, 1, words.length));
    return String.valueOf(SafeEncoder.encodeObject(reply));
  }

  /** A check of a correct layer that does something more before each append. */
  private Result check(int database, Consumer<Jedis> extra) {
    return RecallCheck.conversation(
            context ->
                new ListMemory(context) {
                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    try (Jedis redis = connect()) {
                      extra.accept(redis);
                    }
                    super.append(user, session, messages);
                  }
                })
        .on(Server.redis().url(server.url("/" + database)))
        .faults("none")
        .seed(1)
        .scenarios(4)
        .stopAtFirstFinding()
        .reportsIn(reports)
        .run();
  }

  @Test
  void aServerWithASearchIndexIsRefusedBeforeAnyWrite() {
    send(owner, CREATE);
    owner.hset("doc", "text", "hello");
    owner.configResetStat();

    assertThatThrownBy(() -> check(15, redis -> redis.hset("doc", "text", "other")))
        .hasMessageContaining("search index");
    assertThat(owner.info("commandstats")).doesNotContain("hset", "flush", "eval");
    assertThat(send(owner, "FT.SEARCH theirs hello NOCONTENT")).isEqualTo("[1, doc]");
  }

  @Test
  void anIndexThatTurnsUpDuringTheCheckIsKept() {
    Consumer<Jedis> extra =
        redis -> {
          send(owner, CREATE);
          redis.flushDB();
          send(redis, "FT.DROPINDEX theirs");
        };
    assertThatThrownBy(() -> check(0, extra)).hasMessageContaining("search index");
    assertThat(send(owner, "FT._LIST")).isEqualTo("[theirs]");
  }

  @Test
  void theLayersOwnIndexAndDocumentsWorkAndAreRemoved() {
    Result result =
        check(
            0,
            redis -> {
              synchronized (this) {
                if (send(redis, "FT._LIST").equals("[]")) {
                  send(redis, "FT.CREATE ours ON JSON SCHEMA $.text AS text TEXT");
                }
              }
              send(redis, "JSON.SET doc $ {\"text\":\"hello\"}");
              assertThat(send(redis, "FT.SEARCH ours hello NOCONTENT")).isEqualTo("[1, doc]");
            });
    assertThat(result.holds()).as("%s", result).isTrue();
    assertThat(send(owner, "FT._LIST")).isEqualTo("[]");
    assertThat(owner.dbSize()).isZero();
  }

  @Test
  void aTimeSeriesInAnotherDatabaseStaysInItsIndex() {
    send(owner, "TS.CREATE load LABELS host a");

    assertThat(check(15, Jedis::ping).holds()).isTrue();
    assertThatThrownBy(() -> check(15, redis -> redis.set("load", "1")))
        .hasMessageContaining("time series");
    assertThatThrownBy(() -> check(15, redis -> send(redis, "TS.ADD ours * 1 LABELS host a")))
        .hasMessageContaining("TS.ADD");
    assertThat(send(owner, "TS.QUERYINDEX host=a")).isEqualTo("[load]");
  }
}
