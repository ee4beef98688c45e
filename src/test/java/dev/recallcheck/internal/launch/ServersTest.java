package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.Fixtures.bare;
import static dev.recallcheck.internal.launch.Fixtures.port;
import static dev.recallcheck.internal.launch.Fixtures.process;
import static dev.recallcheck.internal.launch.Fixtures.script;
import static dev.recallcheck.internal.launch.Fixtures.start;
import static dev.recallcheck.internal.launch.Fixtures.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.ServerSpec.Launch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ServersTest {
  @TempDir Path machine;

  private LiveServer startOnMachine(ServerSpec spec) {
    return Servers.start(spec, line -> {}, bare(machine));
  }

  @ParameterizedTest
  @CsvSource({"REDIS, redis-server", "CHROMA, chroma"})
  void aProgramThatExitsIsReportedWithTheEndOfItsLog(ServerType kind, String name)
      throws IOException {
    Path program = script(machine.resolve(name), "echo 'libssl is missing' >&2; exit 7");
    assertThatThrownBy(() -> startOnMachine(ServerSpec.of(kind)))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(program + " exited with status 7", "libssl is missing");
  }

  @ParameterizedTest
  @CsvSource({"REDIS, apt-get install redis-server", "CHROMA, pip install chromadb==1.5.5"})
  void withNoSourceAtAllOneMessageSaysWhatToRun(ServerType kind, String command) {
    assertThatThrownBy(() -> startOnMachine(ServerSpec.of(kind)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(command);
  }

  @Test
  void askingForDockerWithoutAnEngineIsExplained() {
    for (ServerSpec spec :
        List.of(
            new ServerSpec(ServerType.REDIS, Launch.DOCKER, null, null, true),
            new ServerSpec(ServerType.REDIS, Launch.AUTO, null, "redis:7", true))) {
      assertThatThrownBy(() -> startOnMachine(spec)).hasMessageContaining("No Docker engine");
    }
  }

  @Test
  void anImageForAProcessIsRefused() {
    ServerSpec spec = new ServerSpec(ServerType.REDIS, Launch.PROCESS, null, "redis:7", true);
    assertThatThrownBy(() -> startOnMachine(spec)).hasMessageContaining("needs the docker runtime");
  }

  @ParameterizedTest
  @EnumSource(names = {"REDIS", "CHROMA"})
  void anotherServerOnTheChosenPortIsNotTakenForOurs(ServerType kind) throws IOException {
    Environment environment = Environment.current();
    Program program = kind == ServerType.REDIS ? new RedisProgram(true) : new ChromaProgram();
    try (LiveServer other = start(process(kind))) {
      List<String> command = Fixtures.command(program);
      int taken = port(other);
      AtomicInteger tries = new AtomicInteger();
      ProcessRunner.Ports ports = () -> tries.getAndIncrement() == 0 ? taken : Sockets.freePort();
      try (Runner runner = new ProcessRunner(program, command, environment, ports)) {
        runner.start();
        assertThat(runner.address().getPort()).isNotEqualTo(taken);
      }
    }
  }

  @Test
  void aPortThatIsPublishedLateIsWaitedFor() {
    Program program = new RedisProgram(false);
    List<String> command = Fixtures.command(program);
    try (Runner runner =
        new ProcessRunner(program, command, Environment.current(), Sockets::freePort)) {
      runner.start();
      AtomicInteger looks = new AtomicInteger();
      assertThat(
              Readiness.await(
                  program,
                  () -> looks.incrementAndGet() < 3 ? Sockets.loopback(0) : runner.address(),
                  runner::alive))
          .isTrue();
    }
  }

  @Test
  void theCacheFollowsTheMostSpecificVariable() {
    Environment home = bare(machine);
    Environment xdg = with(home, "XDG_CACHE_HOME", "/xdg");
    assertThat(home.cache()).isEqualTo(machine.resolve(".cache/recallcheck"));
    assertThat(xdg.cache()).isEqualTo(Path.of("/xdg/recallcheck"));
    assertThat(with(xdg, "RECALLCHECK_CACHE", "/own").cache()).isEqualTo(Path.of("/own"));
  }
}
