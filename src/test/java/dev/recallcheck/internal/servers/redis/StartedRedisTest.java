package dev.recallcheck.internal.servers.redis;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static dev.recallcheck.internal.launch.ServerFixtures.eventually;
import static dev.recallcheck.internal.launch.ServerFixtures.info;
import static dev.recallcheck.internal.launch.ServerFixtures.listening;
import static dev.recallcheck.internal.launch.ServerFixtures.port;
import static dev.recallcheck.internal.launch.ServerFixtures.process;
import static dev.recallcheck.internal.launch.ServerFixtures.redis;
import static dev.recallcheck.internal.launch.ServerFixtures.redisIn;
import static dev.recallcheck.internal.launch.ServerFixtures.start;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerSpec.Launch;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StartedRedisTest {
  private static LiveServer server;

  @BeforeAll
  static void startServer() {
    server = start(process(REDIS));
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @BeforeEach
  void cleanServer() {
    server.clean();
  }

  @Test
  void itIsOursAndListensOnLoopbackOnly() throws IOException {
    assertThat(server.owned()).isTrue();
    assertThat(server.description()).matches("Redis \\d+\\.\\d+\\.\\d+ \\(process\\)");
    assertThat(redis(server, "CONFIG", "GET", "bind")).isEqualTo(List.of("bind", "127.0.0.1"));
  }

  @Test
  void everyAcknowledgedWriteSurvivesAKill() throws IOException {
    for (long round = 1; round <= 10; round++) {
      String before = info(server, "run_id");
      try (RedisSocket client = new RedisSocket(server.connect())) {
        for (int i = 0; i < 50; i++) {
          client.call("INCR", "count");
        }
        // Straight after the reply, and not through the server's own kill, which talks to it first.
        long pid = Long.parseLong(info(server, "process_id"));
        client.call("INCR", "count");
        ProcessHandle.of(pid).orElseThrow().destroyForcibly();
      }
      server.kill();
      assertThat(info(server, "run_id")).isNotEqualTo(before);
      assertThat(redis(server, "GET", "count")).isEqualTo(String.valueOf(round * 51));
    }
  }

  @Test
  void aRestartAndAKillEachGiveANewProcessOverTheSameData() throws IOException {
    redis(server, "SET", "key", "value");
    for (Runnable fault : List.<Runnable>of(server::restart, server::kill)) {
      long before = Long.parseLong(info(server, "process_id"));
      fault.run();
      assertThat(ProcessHandle.of(before)).isEmpty();
      assertThat(redis(server, "GET", "key")).isEqualTo("value");
    }
  }

  @Test
  void withoutPersistenceNothingSurvives() throws IOException {
    ServerSpec spec = new ServerSpec(REDIS, Launch.PROCESS, null, null, false);
    try (LiveServer forgetful = start(spec)) {
      for (Runnable fault : List.<Runnable>of(forgetful::restart, forgetful::kill)) {
        redis(forgetful, "SET", "key", "value");
        fault.run();
        assertThat(redis(forgetful, "DBSIZE")).isEqualTo(0L);
      }
    }
  }

  @Test
  void cleanEmptiesEveryDatabaseForGood() throws IOException {
    redis(server, "SET", "key", "value");
    redisIn(15, server, "SET", "key", "value");
    server.clean();
    server.kill();
    assertThat((String) redis(server, "INFO", "keyspace")).doesNotContain("keys=");
  }

  @Test
  void cleanUndoesAChangedConfiguration() throws IOException {
    redis(server, "CONFIG", "SET", "maxmemory", "100mb");
    server.clean();
    assertThat(info(server, "maxmemory")).isEqualTo("0");
  }

  @Test
  void cleanRemovesASnapshotEvenFromBeforeARestart() throws IOException {
    ServerSpec spec = new ServerSpec(REDIS, Launch.PROCESS, null, null, false);
    try (LiveServer forgetful = start(spec)) {
      redis(forgetful, "SET", "key", "value");
      redis(forgetful, "SAVE");
      forgetful.restart();
      forgetful.clean();
      forgetful.restart();
      assertThat(redis(forgetful, "DBSIZE")).isEqualTo(0L);
    }
  }

  @Test
  void theLogIsShortBeforeARestartHasToReadIt() throws IOException {
    redis(server, "SET", "key", "x".repeat(1_000_000));
    server.clean();
    server.expectRestart();
    assertThat(Long.parseLong(info(server, "aof_current_size"))).isLessThan(10_000);
  }

  @Test
  void cleaningKeepsTheLogFromGrowingForEver() throws IOException {
    for (int i = 0; i < 52; i++) {
      redis(server, "SET", "key", "x".repeat(1_000_000));
      server.clean();
    }
    assertThat(Long.parseLong(info(server, "aof_current_size"))).isLessThan(32 << 20);
  }

  @Test
  void cleanStartsAServerThatDied() throws Exception {
    redis(server, "SET", "key", "value");
    int port = port(server);
    ProcessHandle.of(Long.parseLong(info(server, "process_id"))).orElseThrow().destroyForcibly();
    eventually("the server dies", () -> !listening(port));
    server.clean();
    assertThat(redis(server, "DBSIZE")).isEqualTo(0L);
  }

  @Test
  void advanceLowersEveryExpiryAndRemovesWhatFallsDue() throws IOException {
    byte[] binary = {0, (byte) 0xff, '\r', '\n'};
    redis(server, "SET", "due", "value", "EX", 3_600);
    redisIn(7, server, "SET", "due", "value", "EX", 600);
    redis(server, "SET", binary, "value", "EX", 36_000);
    redis(server, "SET", "lasting", "value");
    redis(server, "SET", "distant", "value", "PX", Long.MAX_VALUE / 2);

    server.advance(Duration.ofHours(1));
    server.kill();

    assertThat(redis(server, "EXISTS", "due")).isEqualTo(0L);
    assertThat(redisIn(7, server, "EXISTS", "due")).isEqualTo(0L);
    assertThat(redis(server, "EXISTS", "lasting", "distant")).isEqualTo(2L);
    assertThat(server.timeToLive(new String(binary, ISO_8859_1)).orElseThrow())
        .isBetween(Duration.ofHours(8), Duration.ofHours(9));
  }

  @Test
  void advanceLowersTheExpiriesOfAHashAndOfItsFieldsIfTheServerHasThose() throws IOException {
    redis(server, "HSET", "hash", "due", 1, "later", 2, "lasting", 3);
    redis(server, "EXPIRE", "hash", 36_000);
    boolean fieldsExpire = ((List<?>) redis(server, "COMMAND", "INFO", "HPTTL")).get(0) != null;
    if (fieldsExpire) {
      redis(server, "HEXPIRE", "hash", 600, "FIELDS", 1, "due");
      redis(server, "HEXPIRE", "hash", 5_400, "FIELDS", 1, "later");
    }
    for (long left : new long[] {2, 1}) {
      server.advance(Duration.ofHours(1));
      server.kill();
      assertThat(redis(server, "HLEN", "hash")).isEqualTo(fieldsExpire ? left : 3L);
    }
    server.advance(Duration.ofHours(8));
    assertThat(redis(server, "EXISTS", "hash")).isEqualTo(0L);
  }

  @Test
  void aKeyThatIsMissingOrNeverExpiresHasNoTimeToLive() throws IOException {
    redis(server, "SET", "a", "value");
    assertThat(server.timeToLive("a")).isEmpty();
    assertThat(server.timeToLive("b")).isEmpty();
    assertThat(server.has("a")).isTrue();
    assertThat(server.has("b")).isFalse();
  }
}
