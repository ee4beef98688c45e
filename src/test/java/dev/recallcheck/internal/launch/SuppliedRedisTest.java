package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.Fixtures.borrow;
import static dev.recallcheck.internal.launch.Fixtures.info;
import static dev.recallcheck.internal.launch.Fixtures.port;
import static dev.recallcheck.internal.launch.Fixtures.process;
import static dev.recallcheck.internal.launch.Fixtures.redis;
import static dev.recallcheck.internal.launch.Fixtures.redisIn;
import static dev.recallcheck.internal.launch.Fixtures.start;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Fence;
import dev.recallcheck.internal.gate.RedisRules;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SuppliedRedisTest {
  private static LiveServer theirs;

  @BeforeAll
  static void startServer() {
    theirs = start(process(ServerType.REDIS));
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
    assertThat(((Fence.RedisBorrower) server).claim(words)).isNull();
    redis(server, command);
  }

  @Test
  void anotherProgramsKeyIsNeitherAgedNorErased() throws IOException {
    try (LiveServer server = borrow(ServerType.REDIS, url("", ""))) {
      redis(theirs, "SET", "precious", "value", "EX", 3_600);
      server.advance(Duration.ofDays(1));
      assertThatThrownBy(server::clean).hasMessageContaining("did not make");
    }
    assertThat(redis(theirs, "KEYS", "*")).isEqualTo(List.of("precious"));
  }

  @Test
  void aRenamedCommandIsRefused() throws IOException {
    Program program = new RedisProgram(false);
    List<String> command = new ArrayList<>(Fixtures.command(program));
    command.addAll(
        List.of("--rename-command", "FLUSHALL", "WIPE", "--rename-command", "MOVE", "HOP"));
    try (Runner runner =
        new ProcessRunner(program, command, Environment.current(), Sockets::freePort)) {
      runner.start();
      try (LiveServer server =
          borrow(ServerType.REDIS, "redis://127.0.0.1:" + runner.address().getPort())) {
        for (String line : List.of("WIPE", "HOP key 1")) {
          List<byte[]> words =
              Stream.of(line.split(" ")).map(word -> word.getBytes(UTF_8)).toList();
          assertThat(((Fence.RedisBorrower) server).claim(words)).contains("reaches beyond");
        }
      }
    }
  }

  @Test
  void onlyTheNamedDatabaseIsUsedAgedAndEmptied() throws IOException {
    redis(theirs, "SET", "precious", "value", "EX", 3_600);
    String run = info(theirs, "run_id");
    try (LiveServer server = borrow(ServerType.REDIS, url("", "/3"))) {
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
    LiveServer server = borrow(ServerType.REDIS, url("", ""));
    server.close();
    redis(theirs, "SET", "precious", "value");
    server.close();
    assertThatThrownBy(server::clean).isInstanceOf(SetupException.class);
    assertThat(redis(theirs, "GET", "precious")).isEqualTo("value");
  }

  @Test
  void aDroppedConnectionIsOpenedAgain() throws IOException {
    try (LiveServer server = borrow(ServerType.REDIS, url("", "/1"))) {
      write(server, "SET", "due", "value", "EX", 3_600);
      redis(theirs, "CLIENT", "KILL", "TYPE", "normal");
      server.advance(Duration.ofDays(1));
      assertThat(redis(server, "EXISTS", "due")).isEqualTo(0L);
    }
  }

  @Test
  void itLogsInAsANamedUser() throws IOException {
    redis(theirs, "ACL", "SETUSER", "tester", "on", ">hunter2 @/+", "~*", "+@all");
    try (LiveServer server = borrow(ServerType.REDIS, url("tester:hunter2%20@/+@", "/2"))) {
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
    borrow(ServerType.REDIS, url(":right@", "")).close();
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
    assertThatThrownBy(() -> borrow(ServerType.REDIS, url))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(why)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
