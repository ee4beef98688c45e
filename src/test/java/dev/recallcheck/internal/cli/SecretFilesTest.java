package dev.recallcheck.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Commands;
import dev.recallcheck.Commands.Ran;
import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a check writes when its environment is full of secrets. */
class SecretFilesTest {
  private static final Map<String, String> VARIABLES =
      Map.of(
          "SECRET_KEY", "django-insecure-\"zq(x)",
          "AZURE_OPENAI_KEY", "0f3c9a7be1d24c58a6b09e7d5c4f1a23",
          "DB_PASS", "swordfish",
          "WHATEVER", "Tr0ub4dor&3",
          "HOOK", "https://hooks.example/send/T0k3nInThePath",
          "STAGE", "production",
          "LC_PAPER", "en_US.UTF-8",
          "DATA", "/var/lib/chat-2");
  private static final String[] PARTS = {"insecure", "0f3c9a7b", "swordfish", "Tr0ub", "T0k3n"};

  /** It tells its variables once a conversation holds anything, in an error or as data. */
  private static final String LAYER =
      """
      import json, os, sys
      how, _, tokens, _, password = sys.argv[1:]
      assert (tokens, password) == ("4000", os.environ["DB_PASS"])
      names = "STAGE LC_PAPER DATA SECRET_KEY AZURE_OPENAI_KEY DB_PASS WHATEVER HOOK".split()
      told = [os.environ[name] for name in names]
      spaces = {}
      for line in sys.stdin:
          call = json.loads(line)
          answer = {"result": {"ops": ["append", "history"]}}
          if call["op"] == "open":
              chats = spaces.setdefault(call["namespace"], {})
          else:
              chat = chats.setdefault((call["user"], call["session"]), [])
              chat += call.get("messages", [])
              answer = {"result": chat}
              if call["op"] == "history" and len(chat) > 1 and how == "error":
                  answer = {"error": {"message": json.dumps(told) + told[-1][21:]}}
              elif call["op"] == "history" and len(chat) > 1:
                  extra = {"metadata": dict(zip(names, told)), "content": told[4] + " is the key" * 9}
                  answer = {"result": [{**message, **extra} for message in chat]}
          print(json.dumps({"call": call["call"], **answer}), flush=True)
      """;

  @TempDir Path folder;

  private static Ran withSecrets(ProcessBuilder process) throws Exception {
    process.environment().putAll(VARIABLES);
    return Commands.run(process);
  }

  private Ran check(String how, String more) throws Exception {
    Path layer = Files.writeString(folder.resolve("layer.py"), LAYER);
    String command = "python3 -S " + layer + " " + how + " --max-tokens 4000 --db-pass swordfish";
    String flags = "--server none --seed 1 --scenarios 30 --first --out DIR/out " + more;
    ProcessBuilder jvm = Commands.inNewJvm("check", "--exec", command);
    jvm.command().addAll(List.of(flags.replace("DIR", folder.toString()).strip().split(" ")));
    return withSecrets(jvm);
  }

  private Path report() {
    return Reports.loadAll(folder.resolve("out")).keySet().iterator().next();
  }

  @ParameterizedTest
  @ValueSource(strings = {"error", "data"})
  void noFileHoldsASecretWhateverItsVariableIsCalled(String how) throws Exception {
    Ran ran =
        check(
            how,
            "--shard 1/1 --html DIR/out/a.html --junit DIR/out/a.xml --histories DIR/out/runs");

    assertThat(ran.exit()).as(ran.err()).isEqualTo(1);
    assertThat(ran.out()).contains("production", "en_US.UTF-8", "/var/lib/chat-2");
    try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSizeGreaterThanOrEqualTo(7)
          .allSatisfy(file -> assertThat(file).content().doesNotContain(PARTS))
          .filteredOn(file -> file.getParent().endsWith("runs"))
          .anySatisfy(
              history -> assertThat(Commands.run("verify", history.toString()).exit()).isOne());
    }
  }

  @Test
  void theReplayCommandRunsAsPrintedAndTakesItsSecretFromTheEnvironment() throws Exception {
    String printed = check("error", "").out().split("Replay: ./recallcheck", 2)[1];
    String arguments = printed.lines().findFirst().orElseThrow();
    String program =
        Commands.inNewJvm().command().stream()
            .map(ShellWords::quote)
            .collect(Collectors.joining(" "));

    Ran replay = withSecrets(new ProcessBuilder("sh", "-c", program + arguments));

    assertThat(arguments).contains("--max-tokens 4000").doesNotContain(PARTS);
    assertThat(replay.exit()).as(replay.err()).isEqualTo(1);
    assertThat(replay.out()).startsWith("error: ");
    assertThat(Reports.textOf(report()))
        .content()
        .contains("import os", "--db-pass '\" + os.environ[\"DB_PASS\"] + \"'\")");
  }

  @Test
  void aReportWhoseNameHidesMoreThanTodaysIsStillReplayed() throws Exception {
    check("error", "");
    rewrite(report(), "--max-tokens 4000", "--max-tokens ***");

    assertThat(check("error", "--json").json().get("scenarios").asInt()).isZero();
  }

  private static void rewrite(Path file, String from, String to) throws IOException {
    assertThat(file).content().contains(from);
    Files.writeString(file, Files.readString(file).replace(from, to));
  }
}
