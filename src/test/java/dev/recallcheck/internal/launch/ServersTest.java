package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static dev.recallcheck.internal.launch.ServerFixtures.bare;
import static dev.recallcheck.internal.launch.ServerFixtures.port;
import static dev.recallcheck.internal.launch.ServerFixtures.process;
import static dev.recallcheck.internal.launch.ServerFixtures.script;
import static dev.recallcheck.internal.launch.ServerFixtures.start;
import static dev.recallcheck.internal.launch.ServerFixtures.with;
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
import org.junit.jupiter.params.provider.ValueSource;

class ServersTest {
  @TempDir Path machine;

  private LiveServer startOnMachine(ServerSpec spec) {
    return spec.type().open(spec, line -> {}, bare(machine));
  }

  @ParameterizedTest
  @CsvSource({"redis, redis-server", "chroma, chroma"})
  void aProgramThatExitsIsReportedWithTheEndOfItsLog(String type, String name) throws IOException {
    Path program = script(machine.resolve(name), "echo 'libssl is missing' >&2; exit 7");
    assertThatThrownBy(() -> startOnMachine(ServerSpec.of(ServerTypes.named(type))))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(program + " exited with status 7", "libssl is missing");
  }

  @ParameterizedTest
  @CsvSource({"redis, apt-get install redis-server", "chroma, pip install chromadb==1.5.5"})
  void withNoSourceAtAllOneMessageSaysWhatToRun(String type, String command) {
    assertThatThrownBy(() -> startOnMachine(ServerSpec.of(ServerTypes.named(type))))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(command);
  }

  @Test
  void askingForDockerWithoutAnEngineIsExplained() {
    for (ServerSpec spec :
        List.of(
            new ServerSpec(REDIS, Launch.DOCKER, null, null, true),
            new ServerSpec(REDIS, Launch.AUTO, null, new ServerSpec.Image("redis:7"), true))) {
      assertThatThrownBy(() -> startOnMachine(spec)).hasMessageContaining("No Docker engine");
    }
  }

  @Test
  void anImageForAProcessIsRefused() {
    ServerSpec spec =
        new ServerSpec(REDIS, Launch.PROCESS, null, new ServerSpec.Image("redis:7"), true);
    assertThatThrownBy(() -> startOnMachine(spec)).hasMessageContaining("needs the docker runtime");
  }

  @ParameterizedTest
  @ValueSource(strings = {"redis", "chroma"})
  void anotherServerOnTheChosenPortIsNotTakenForOurs(String name) throws IOException {
    Environment environment = Environment.current();
    InstallableType type = (InstallableType) ServerTypes.named(name);
    try (LiveServer other = start(process(type))) {
      List<String> command = ServerFixtures.command(type);
      int taken = port(other);
      try (ProcessRunner runner = new ProcessRunner(type, true, command, environment)) {
        runner.start(taken, 5);

        assertThat(runner.address.getPort()).isNotEqualTo(taken);
      }
    }
  }

  @Test
  void aPortThatIsPublishedLateIsWaitedFor() {
    List<String> command = ServerFixtures.command(REDIS);
    try (ServerRunner runner = new ProcessRunner(REDIS, false, command, Environment.current())) {
      runner.start();
      AtomicInteger looks = new AtomicInteger();
      assertThat(
              runner.awaitServing(
                  () -> looks.incrementAndGet() < 3 ? Sockets.loopback(0) : runner.address,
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
