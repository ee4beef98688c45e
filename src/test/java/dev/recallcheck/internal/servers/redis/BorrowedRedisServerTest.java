package dev.recallcheck.internal.servers.redis;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static dev.recallcheck.internal.launch.ServerFixtures.bare;
import static dev.recallcheck.internal.launch.ServerFixtures.borrow;
import static dev.recallcheck.internal.launch.ServerFixtures.info;
import static dev.recallcheck.internal.launch.ServerFixtures.port;
import static dev.recallcheck.internal.launch.ServerFixtures.process;
import static dev.recallcheck.internal.launch.ServerFixtures.redis;
import static dev.recallcheck.internal.launch.ServerFixtures.redisIn;
import static dev.recallcheck.internal.launch.ServerFixtures.script;
import static dev.recallcheck.internal.launch.ServerFixtures.start;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerFixtures;
import dev.recallcheck.internal.wires.resp.RedisRules;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BorrowedRedisServerTest {
  private static LiveServer theirs;

  @BeforeAll
  static void startServer() {
    theirs = start(process(REDIS));
  }

  @AfterAll
  static void stopServer() {
    theirs.close();
  }

  @BeforeEach
  void cleanServer() {
    theirs.clean();
  }

  private static String url(String login, String path) throws IOException {
    return "redis://" + login + "127.0.0.1:" + port(theirs) + path;
  }

  /** Writes as a layer does, whose commands the gate claims first. */
  private static void write(LiveServer server, Object... command) throws IOException {
    List<byte[]> words = Stream.of(command).map(word -> word.toString().getBytes(UTF_8)).toList();
    assertThat(((BorrowedRedis) server).claim(words)).isNull();
    redis(server, command);
  }

  @Test
  void anotherProgramsKeyIsNeitherAgedNorErased() throws IOException {
    try (LiveServer server = borrow(REDIS, url("", ""))) {
      redis(theirs, "SET", "precious", "value", "EX", 3_600);
      server.advance(Duration.ofDays(1));
      assertThatThrownBy(server::clean).hasMessageContaining("did not make");
    }
    assertThat(redis(theirs, "KEYS", "*")).isEqualTo(List.of("precious"));
  }

  @Test
  void aRenamedCommandIsRefused(@TempDir Path machine) throws IOException {
    script(
        machine.resolve("redis-server"),
        "exec '%s' \"$@\" --rename-command FLUSHALL WIPE --rename-command MOVE HOP"
            .formatted(String.join("' '", ServerFixtures.command(REDIS))));
    try (LiveServer renamed = REDIS.open(process(REDIS), line -> {}, bare(machine));
        LiveServer server = borrow(REDIS, "redis://127.0.0.1:" + port(renamed))) {
      for (String line : List.of("WIPE", "HOP key 1")) {
        List<byte[]> words = Stream.of(line.split(" ")).map(word -> word.getBytes(UTF_8)).toList();
        assertThat(((BorrowedRedis) server).claim(words)).contains("reaches beyond");
      }
    }
  }

  @Test
  void onlyTheNamedDatabaseIsUsedAgedAndEmptied() throws IOException {
    redis(theirs, "SET", "precious", "value", "EX", 3_600);
    String run = info(theirs, "run_id");
    try (LiveServer server = borrow(REDIS, url("", "/3"))) {
      assertThat(server.owned()).isFalse();
      write(server, "SET", "due", "value", "EX", 3_600);
      write(server, "SET", "lasting", "value");
      server.advance(Duration.ofDays(1));
      assertThat(redisIn(3, theirs, "MGET", "due", "lasting"))
          .isEqualTo(Arrays.asList(null, "value"));
      server.clean();
      assertThat(redisIn(3, theirs, "KEYS", "*")).isEqualTo(List.of(RedisRules.REGISTER));
      write(server, "SET", "last", "value");
      assertThatThrownBy(server::restart).isInstanceOf(SetupException.class);
      assertThatThrownBy(server::kill).isInstanceOf(SetupException.class);
    }
    assertThat(redisIn(3, theirs, "DBSIZE")).isEqualTo(0L);
    assertThat(redis(theirs, "GET", "precious")).isEqualTo("value");
    assertThat(info(theirs, "run_id")).isEqualTo(run);
  }

  @Test
  void aDatabaseWithDataIsRefusedAndLeftAsItIs() throws IOException {
    redis(theirs, "SET", "precious", "value");
    assertRefused(url("", ""), "database 0 is not empty");
    assertThat(redis(theirs, "GET", "precious")).isEqualTo("value");
  }

  @Test
  void aSecondCloseLeavesLaterDataAlone() throws IOException {
    LiveServer server = borrow(REDIS, url("", ""));
    server.close();
    redis(theirs, "SET", "precious", "value");
    server.close();
    assertThatThrownBy(server::clean).isInstanceOf(SetupException.class);
    assertThat(redis(theirs, "GET", "precious")).isEqualTo("value");
  }

  @Test
  void aDroppedConnectionIsOpenedAgain() throws IOException {
    try (LiveServer server = borrow(REDIS, url("", "/1"))) {
      write(server, "SET", "due", "value", "EX", 3_600);
      redis(theirs, "CLIENT", "KILL", "TYPE", "normal");
      server.advance(Duration.ofDays(1));
      assertThat(redis(server, "EXISTS", "due")).isEqualTo(0L);
    }
  }

  @Test
  void itLogsInAsANamedUser() throws IOException {
    redis(theirs, "ACL", "SETUSER", "tester", "on", ">hunter2 @/+", "~*", "+@all");
    try (LiveServer server = borrow(REDIS, url("tester:hunter2%20@/+@", "/2"))) {
      assertThat(redis(server, "ACL", "WHOAMI")).isEqualTo("tester");
      assertThat(server.description()).contains("database 2").doesNotContain("hunter2");
    }
  }

  @Test
  void aMissingOrWrongPasswordIsExplained() throws IOException {
    assertRefused(url(":hunter2@", ""), "needs no password");
    redis(theirs, "CONFIG", "SET", "requirepass", "right");
    assertRefused(url("", ""), "needs a password");
    assertRefused(url("", "/1"), "needs a password");
    assertRefused(url(":hunter2@", ""), "refused the user name or password");
    borrow(REDIS, url(":right@", "")).close();
  }

  @Test
  void aDatabaseThatDoesNotExistIsExplained() throws IOException {
    assertRefused(url("", "/99"), "cannot select database 99");
  }

  @Test
  void aStoppedServerIsExplained() throws IOException {
    String url = url(":hunter2@", "");
    theirs.restart();
    assertRefused(url, "nothing is listening");
  }

  private static void assertRefused(String url, String why) {
    assertThatThrownBy(() -> borrow(REDIS, url))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(why)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
