package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.ServerFixtures.eventually;
import static dev.recallcheck.internal.launch.ServerFixtures.java;
import static dev.recallcheck.internal.launch.ServerFixtures.script;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.cli.Main;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Linux stands in for the others here, under another name or without one of its programs. */
class OtherSystemsTest {
  @TempDir Path folder;

  /** A run whose process has a grandchild, which leaves its process id in a file. */
  static final class Run {
    public static void main(String[] arguments) throws Exception {
      String script = "(sleep 60 & echo $! >draft; mv draft pid; wait) & wait";
      List<String> command = List.of("/bin/sh", "-c", script);
      try (SupervisedProcess unused =
          arguments[0].equals("layer")
              ? SupervisedProcess.piped(command, Map.of())
              : SupervisedProcess.logged(
                  command, Path.of("."), Path.of("log"), Environment.current())) {
        System.out.println("started");
        Thread.sleep(60_000);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"redis", "postgres --runtime docker", "none"})
  void onWindowsACheckSaysToUseWsl(String server) throws Exception {
    ProcessBuilder builder =
        java(Main.class, ("check --exec python.exe --server " + server).split(" "));
    builder.command().add(1, "-Dos.name=Windows 11");
    Process check = builder.directory(folder.toFile()).redirectErrorStream(true).start();
    assertThat(new String(check.getInputStream().readAllBytes(), UTF_8))
        .startsWith("recallcheck: RecallCheck cannot start a server or a layer's process on Win")
        .contains("WSL 2")
        .hasLineCount(1);
    assertThat(check.waitFor()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"server", "layer"})
  void withoutSetsidAKilledJvmLeavesNoDescendant(String kind) throws Exception {
    for (String name : List.of("sleep", "mv", "pgrep")) {
      Path real = Environment.current().find(name).orElseThrow();
      script(folder.resolve(name), "exec '" + real + "' \"$@\"");
    }
    ProcessBuilder builder = java(Run.class, kind).directory(folder.toFile());
    builder.environment().put("PATH", folder.toString());
    Process run = builder.start();
    try (BufferedReader output = run.inputReader()) {
      assertThat(output.readLine()).isEqualTo("started");
      Path pid = folder.resolve("pid");
      eventually("the grandchild starts", () -> Files.exists(pid));
      ProcessHandle grandchild =
          ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();

      run.destroyForcibly();
      eventually("the grandchild ends", () -> grandchild.info().command().isEmpty());
    } finally {
      run.destroyForcibly();
    }
  }
}
