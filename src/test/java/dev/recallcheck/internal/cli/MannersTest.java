package dev.recallcheck.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Commands;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the command line behaves on a terminal, in a log, and when it is stopped. */
class MannersTest {
  private static final String ON_TERMINAL = "import pty, sys; pty.spawn(sys.argv[1:])";

  @TempDir Path folder;

  private String onTerminal(String ci, String noColour) throws Exception {
    ProcessBuilder builder =
        Commands.inNewJvm(
            "check", "redis", "--seed", "1", "--scenarios", "20", "--out", folder.toString());
    builder.command().addAll(0, List.of("python3", "-c", ON_TERMINAL));
    builder.environment().putAll(Map.of("TERM", "xterm", "CI", ci, "NO_COLOR", noColour));
    return Commands.run(builder.redirectInput(new File("/dev/null"))).out();
  }

  @Test
  void aTerminalGetsLiveProgressAndColourUnlessNoColorIsSet() throws Exception {
    assertThat(onTerminal("", ""))
        .contains("\r\u001b[Kseed ", "\r\u001b[K\u001b[1;32mpass\u001b[0m: ");
    assertThat(onTerminal("", "1")).contains("\r\u001b[Kpass: ").doesNotContain("\u001b[1;");
  }

  @Test
  void inCiEvenATerminalGetsNoLineThatIsWrittenOver() throws Exception {
    assertThat(onTerminal("true", "1")).contains("pass: ").doesNotContain("\u001b");
  }

  @Test
  @Timeout(60)
  void aLogGetsItsProgressAsPlainLines() throws InterruptedException {
    StringWriter log = new StringWriter();
    CountDownLatch asked = new CountDownLatch(3);
    Supplier<String> line =
        () -> {
          asked.countDown();
          return "so far";
        };
    try (Progress unused = new Progress(new PrintWriter(log), false, 1, line)) {
      asked.await();
    }

    assertThat(log.toString()).matches("(so far\n){2,}");
  }

  @Test
  void aPassSaysWhatItExercisedAndWhatItCouldNot() {
    String line = "check redis --seed 1 --scenarios 20 --faults reopen --out DIR";

    assertThat(Commands.runIn(folder, line).out())
        .containsPattern("^pass: .* 20 scenarios, [1-9]\\d* operations")
        .containsPattern("[1-9]\\d* with gated races")
        .containsPattern("faults: reopen [1-9]")
        .containsPattern("not exercised: .*restart");
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM", "KILL"})
  void aSignalKeepsTheFindingsSoFarAndLeavesNoProcess(String signal) throws Exception {
    Path out = folder.resolve("out");
    Path reports = folder.resolve("reports");
    Path histories = folder.resolve("histories");
    ProcessBuilder builder =
        Commands.inNewJvm(
            "check",
            "--exec",
            Commands.child("redis race"),
            "--server",
            "redis",
            "--seed",
            "1",
            "--faults",
            "none",
            "--time",
            "5m",
            "--histories",
            histories.toString(),
            "--out",
            reports.toString());
    // A job in the background inherits an ignored SIGINT, which the JVM would leave ignored.
    builder
        .command()
        .addAll(
            0,
            List.of(
                "python3",
                "-c",
                "import os, signal, sys; signal.signal(2, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])"));
    Process check = builder.redirectOutput(out.toFile()).redirectError(Redirect.DISCARD).start();
    List<ProcessHandle> family;
    try {
      while (check.isAlive() && names(reports, ".txt").isEmpty()) {
        Thread.sleep(20);
      }
      // The search has taken the finding in once it has run another scenario.
      int before = names(histories, ".jsonl").size();
      while (check.isAlive() && names(histories, ".jsonl").size() == before) {
        Thread.sleep(20);
      }
      family = check.descendants().toList();
      new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + check.pid()).start().waitFor();
      assertThat(check.waitFor(60, TimeUnit.SECONDS)).isTrue();
    } finally {
      check.destroyForcibly();
    }

    assertThat(names(reports, ".txt")).singleElement().asString().contains("lost-write-");
    if (!signal.equals("KILL")) {
      assertThat(out)
          .content()
          .contains("lost-write: ", "fail (1 finding)", "(interrupted)")
          .doesNotContain("\u001b");
    }
    assertThat(family).isNotEmpty().allSatisfy(Commands::awaitGone);
  }

  private static List<String> names(Path directory, String ending) {
    return Stream.ofNullable(directory.toFile().list())
        .flatMap(Stream::of)
        .filter(name -> name.endsWith(ending))
        .toList();
  }

  @Test
  void helpHasExamplesAndTheVersionIsShown() {
    for (String command : List.of("check", "replay", "verify", "known", "merge", "init")) {
      assertThat(Commands.run(command, "--help").out())
          .containsPattern("Examples?:\n(  recallcheck " + command + " .*\n)+\\z");
    }
    assertThat(Commands.run("--help").out()).contains("Examples:", "Exit codes");
    assertThat(Commands.run("--version").out()).startsWith("recallcheck ");
  }
}
