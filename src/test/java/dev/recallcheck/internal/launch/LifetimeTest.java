package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static dev.recallcheck.internal.launch.ServerFixtures.borrow;
import static dev.recallcheck.internal.launch.ServerFixtures.eventually;
import static dev.recallcheck.internal.launch.ServerFixtures.launch;
import static dev.recallcheck.internal.launch.ServerFixtures.listening;
import static dev.recallcheck.internal.launch.ServerFixtures.port;
import static dev.recallcheck.internal.launch.ServerFixtures.process;
import static dev.recallcheck.internal.launch.ServerFixtures.redis;
import static dev.recallcheck.internal.launch.ServerFixtures.start;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.servers.postgres.Jdbc;
import dev.recallcheck.internal.wires.resp.RespWire;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifetimeTest {

  /** A run that writes a key, prints its server's port and folder, and waits to be ended. */
  static final class Run {
    public static void main(String[] url) throws Exception {
      LiveServer server = url.length == 0 ? start(process(REDIS)) : borrow(REDIS, url[0]);
      if (server instanceof RespWire.Borrower borrower) {
        // As the gate does for a layer's request, or the key would be somebody else's.
        borrower.claim(Stream.of("SET", "key", "value").map(word -> word.getBytes(UTF_8)).toList());
      }
      redis(server, "SET", "key", "value");
      System.out.println(port(server) + "\n" + folderOf(server));
      Thread.sleep(60_000);
    }
  }

  /** A run that leaves PostgreSQL in the middle of a statement, and waits to be ended. */
  static final class BusyRun {
    public static void main(String[] unused) throws Exception {
      LiveServer server = start(process(Jdbc.POSTGRES));
      System.out.println("serving");
      Jdbc.run(server, "SELECT pg_sleep(60)");
    }
  }

  private static Path folderOf(LiveServer server) throws IOException {
    List<?> setting = (List<?>) redis(server, "CONFIG", "GET", "dir");
    return Path.of((String) setting.get(1)).getParent();
  }

  @Test
  void closeEndsTheServerAndRemovesItsData() throws IOException {
    LiveServer server = start(process(REDIS));
    int port = port(server);
    Path folder = folderOf(server);
    server.close();
    assertThat(listening(port)).isFalse();
    assertThat(folder).doesNotExist();
    assertThatThrownBy(server::clean).hasMessageContaining("closed");
  }

  @Test
  void aKilledJvmLeavesNoServerAndNoData() throws Exception {
    Process run = launch(Run.class);
    try (BufferedReader output = run.inputReader()) {
      int port = Integer.parseInt(output.readLine());
      Path folder = Path.of(output.readLine());
      TemporaryFolder.create().close();
      assertThat(folder).as("the folder of a live run").exists();

      run.destroyForcibly();
      eventually("the server ends", () -> !listening(port));
      eventually("the data goes", () -> !Files.exists(folder));
    } finally {
      run.destroyForcibly();
    }
  }

  @Test
  void aKilledJvmLeavesNoneOfTheProcessesThatAServerForked() throws Exception {
    Process run = launch(BusyRun.class);
    try (BufferedReader output = run.inputReader()) {
      assertThat(output.readLine()).isEqualTo("serving");
      List<ProcessHandle> family = run.descendants().toList();
      assertThat(family).hasSizeGreaterThan(3);

      run.destroyForcibly();
      eventually(
          "all end", () -> family.stream().allMatch(each -> each.info().command().isEmpty()));
    } finally {
      run.destroyForcibly();
    }
  }

  @Test
  void anInterruptedRunHandsBackAnEmptyDatabase() throws Exception {
    try (LiveServer theirs = start(process(REDIS))) {
      Process run = launch(Run.class, "redis://127.0.0.1:" + port(theirs));
      try (BufferedReader output = run.inputReader()) {
        assertThat(output.readLine()).isNotNull();
        // The run's key, and the list of what it has made.
        assertThat(redis(theirs, "DBSIZE")).isEqualTo(2L);
      } finally {
        run.destroy();
      }
      run.waitFor();
      assertThat(redis(theirs, "DBSIZE")).isEqualTo(0L);
    }
  }

  @Test
  void theNextRunRemovesStaleFoldersAndNothingElse(@TempDir Path memory, @TempDir Path disk)
      throws IOException {
    // In a container, the dead run may have had our process id.
    String samePid = "recallcheck-server-" + ProcessHandle.current().pid() + "-1-1";
    for (Path stale : List.of(memory.resolve("recallcheck-server-0-1-1"), disk.resolve(samePid))) {
      Files.writeString(Files.createDirectory(stale).resolve("in-use.lock"), "x");
    }
    Path unrelated = Files.createDirectory(disk.resolve("recallcheck-server-notes"));
    TemporaryFolder.createIn(memory, disk).close();
    assertThat(memory).isEmptyDirectory();
    assertThat(disk.toFile().listFiles()).containsExactly(unrelated.toFile());
  }
}
