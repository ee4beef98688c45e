package dev.recallcheck.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.recallcheck.Commands;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** What a finding offers to be pasted, when its folder and its command are code. */
class PastingTest {
  private static final String WORD = "a 'b' \"c\" $(echo d) `echo e`; \\n *";

  @TempDir static Path folder;
  private static String command;
  private static String printed;
  private static Path report;

  @BeforeAll
  static void findALeak() throws IOException {
    Path reports = folder.resolve(WORD);
    command = LeakyChild.command(folder) + " '$(echo f)' --password ";
    printed =
        Commands.run(
                "check",
                "--exec",
                command + "hunter2",
                "--server",
                "none",
                "--seed",
                "1",
                "--first",
                "--out",
                reports.toString(),
                "--junit",
                reports.resolve("junit.xml").toString())
            .out();
    report = Reports.loadAll(reports).keySet().iterator().next();
  }

  private static String outputOf(String... words) throws Exception {
    return Commands.run(new ProcessBuilder(words).redirectErrorStream(true)).out();
  }

  @Test
  void aShellReadsTheReplayCommandAsTheWordsThatWereGiven() throws Exception {
    String line =
        printed.lines().filter(each -> each.contains("Replay: ")).findFirst().orElseThrow();

    assertThat(outputOf("sh", "-c", line.replace("Replay:", "printf '%s\\n'")).lines())
        .endsWith("replay", report.toString(), "--exec", command + "'***'");
  }

  @Test
  void pythonReadsTheRegressionTestAsTheWordsThatWereGiven() throws Exception {
    String test = Files.readString(Reports.textOf(report)).split("A regression test:", 2)[1];
    String strings =
        "import ast, sys\nfor n in ast.walk(ast.parse(sys.argv[1])):\n  if type(n) is ast.Constant: print(n.value)";

    assertThat(test).contains("def test_fixed_leak_", "recallcheck.replay(");
    assertThat(outputOf("python3", "-c", strings, test).lines())
        .containsExactly(report.toString(), command + "'***'");
  }

  @Test
  void aPasswordInTheCommandIsInNoOutput() {
    assertThat(printed).doesNotContain("hunter2");
    assertThat(report.getParent().toFile().listFiles())
        .hasSize(5)
        .allSatisfy(
            file -> assertThat(file).content(UTF_8).contains("***").doesNotContain("hunter2"));
  }

  @Test
  void theReplayCommandNamesTheServerThatTheCheckWasToldToRun() {
    ServerOptions server =
        CommandLine.populateCommand(
            new ServerOptions(), "--runtime", "DOCKER", "--image", "valkey:8");

    assertThat(server.replayFlags(ServerSet.named("redis")))
        .isEqualTo(" --runtime docker --image valkey:8");
  }

  @Test
  void withSeveralServersItNamesThemAllAndOnlyTheUrlOfTheService() {
    ServerOptions server =
        CommandLine.populateCommand(
            new ServerOptions(),
            "--url=chroma=http://:hunter2@127.0.0.1:8000",
            "--url=http=http://:hunter2@127.0.0.1/api",
            "--image=redis=valkey:8",
            "--runtime=DOCKER");
    ServerSet servers = ServerSet.named("redis,chroma,http");

    assertThat(server.replayFlags(servers))
        .isEqualTo(
            " --server redis,chroma,http --url http='http://***@127.0.0.1/api' --runtime docker --image redis=valkey:8");
    assertThat(server.specs(servers, false))
        .extracting(ServerSpec::launch, ServerSpec::source, ServerSpec::persistent)
        .containsExactly(
            tuple(ServerSpec.Launch.DOCKER, new ServerSpec.Image("valkey:8"), false),
            tuple(ServerSpec.Launch.AUTO, null, true),
            tuple(ServerSpec.Launch.AUTO, null, true));
  }
}
