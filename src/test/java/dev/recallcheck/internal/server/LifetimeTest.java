package dev.recallcheck.internal.server;

import static dev.recallcheck.internal.server.Fixtures.borrow;
import static dev.recallcheck.internal.server.Fixtures.eventually;
import static dev.recallcheck.internal.server.Fixtures.listening;
import static dev.recallcheck.internal.server.Fixtures.port;
import static dev.recallcheck.internal.server.Fixtures.process;
import static dev.recallcheck.internal.server.Fixtures.redis;
import static dev.recallcheck.internal.server.Fixtures.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifetimeTest {

  /** A run that writes a key, prints its server's port and folder, and waits to be ended. */
  static final class Run {
    public static void main(String[] url) throws Exception {
      LiveServer server =
          url.length == 0 ? start(process(ServerKind.REDIS)) : borrow(ServerKind.REDIS, url[0]);
      redis(server, "SET", "key", "value");
      System.out.println(port(server) + "\n" + folderOf(server));
      Thread.sleep(60_000);
    }
  }

  private static Path folderOf(LiveServer server) throws IOException {
    List<?> setting = (List<?>) redis(server, "CONFIG", "GET", "dir");
    return Path.of((String) setting.get(1)).getParent();
  }

  private static Process launchRun(String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("java.home") + "/bin/java");
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Run.class.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }

  @Test
  void closeEndsTheServerAndRemovesItsData() throws IOException {
    LiveServer server = start(process(ServerKind.REDIS));
    int port = port(server);
    Path folder = folderOf(server);
    server.close();
    assertThat(listening(port)).isFalse();
    assertThat(folder).doesNotExist();
    assertThatThrownBy(server::clean).hasMessageContaining("closed");
  }

  @Test
  void aKilledJvmLeavesNoServerAndNoData() throws Exception {
    Process run = launchRun();
    try (BufferedReader output = run.inputReader()) {
      int port = Integer.parseInt(output.readLine());
      Path folder = Path.of(output.readLine());
      Scratch.createIn(folder.getParent()).close();
      assertThat(folder).as("the folder of a live run").exists();

      run.destroyForcibly();
      eventually("the server ends", () -> !listening(port));
      eventually("the data goes", () -> !Files.exists(folder));
    } finally {
      run.destroyForcibly();
    }
  }

  @Test
  void anInterruptedRunHandsBackAnEmptyDatabase() throws Exception {
    try (LiveServer theirs = start(process(ServerKind.REDIS))) {
      Process run = launchRun("redis://127.0.0.1:" + port(theirs));
      try (BufferedReader output = run.inputReader()) {
        assertThat(output.readLine()).isNotNull();
        assertThat(redis(theirs, "DBSIZE")).isEqualTo(1L);
      } finally {
        run.destroy();
      }
      run.waitFor();
      assertThat(redis(theirs, "DBSIZE")).isEqualTo(0L);
    }
  }

  @Test
  void theNextRunRemovesAStaleFolderAndNothingElse(@TempDir Path parent) throws IOException {
    Path stale = Files.createDirectory(parent.resolve("recallcheck-server-0-1"));
    Files.writeString(stale.resolve("in-use.lock"), "x");
    Path unrelated = Files.createDirectory(parent.resolve("recallcheck-server-notes"));
    Scratch.createIn(parent).close();
    assertThat(parent.toFile().listFiles()).containsExactly(unrelated.toFile());
  }
}
