package dev.recallcheck.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.Commands;
import dev.recallcheck.Commands.Ran;
import dev.recallcheck.internal.specimens.Target;
import dev.recallcheck.internal.specimens.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @TempDir Path folder;

  private Ran run(String line) {
    return Commands.runIn(folder, line);
  }

  @Test
  void aRaceIsFoundAndItsReportReplaysInANewJvmAndPassesOnTheCorrectLayer() throws Exception {
    Ran check = run("check specimen:append-race --seed 2 --scenarios 200 --first --out DIR --json");
    assertThat(check.exit()).isEqualTo(1);
    assertThat(check.json().path("verdict").asText()).isEqualTo("fail");
    assertThat(check.err()).contains("as a page: " + folder);
    JsonNode finding = check.json().path("findings").path(0);
    assertThat(finding.toString())
        .startsWith(
            "{\"anomaly\":\"lost-write\",\"steps\":3,\"replays\":10,\"reproduced\":10,\"report\":");
    String report = finding.path("report").asText();

    Ran replay = Commands.run(Commands.inNewJvm("replay", report, "--times", "100", "--json"));
    assertThat(replay.out())
        .isEqualTo("{\"verdict\":\"fail\",\"replays\":100,\"reproduced\":100}\n");
    assertThat(replay.exit()).isEqualTo(1);

    assertThat(run("replay " + report).out())
        .contains("lost-write: ", "client A", "client B", "LRANGE", "allowed: ");
    assertThat(run("replay " + report + " --target redis"))
        .isEqualTo(new Ran(0, "pass: 10 of 10 replays kept the contract\n", ""));
  }

  @Test
  void aPassCountsTheSameOperationsForTheSameSeed() throws IOException {
    Ran first = run("check redis --seed 3 --scenarios 20 --faults none --out DIR --json");

    assertThat(first.exit()).isZero();
    assertThat(first.out()).startsWith("{\"verdict\":\"pass\",\"scenarios\":20,\"ops\":");
    assertThat(first.json().path("findings")).isEmpty();
    assertThat(run("check redis --seed 3 --scenarios 20 --faults none --out DIR --json").out())
        .isEqualTo(first.out());
  }

  @Test
  void theListNamesEveryTarget() {
    assertThat(run("list").out().lines())
        .anyMatch(line -> line.matches("specimen:glob-clear +redis +\\w.*"))
        .map(line -> line.split(" ")[0])
        .containsExactlyElementsOf(Targets.all().stream().map(Target::name).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      ``                                    | Missing required subcommand
      check                                 | name a TARGET
      check redis --exec x                  | not both
      check --exec x                        | --exec needs --server
      check --exec x --server http          | needs the --url
      check --exec x --server none --url u  | takes no URL
      check --exec "x --server none         | never closed
      check redis --server chroma           | redis runs on redis
      check redis --shard 1/4               | needs a --seed
      check redis --seed 1 --shard 5/4      | no shard 5/4
      check redis --workers 0               | from 1 to 64
      merge DIR                             | holds no result
      known DIR/cut.json                    | the file is cut off
      check redis --sead 1                  | '--sead'
      check redis --seed x                  | 'x' is not a whole number
      check redis --time 30                 | "30" has no unit
      check redis --scenarios 0             | at least 1
      check redis --runtime podman          | podman
      check redis --faults flood            | unknown fault "flood"
      check append-race                     | did you mean "specimen:append-race"?
      check redis --model DIR/absent.yaml   | absent.yaml does not exist
      check redis --model DIR/typo.yaml     | typo.yaml, line 2: unknown key "windw"; did you mean "window"?
      check redis --model models/chroma.yaml | the contract is for long-term memory
      check redis --out DIR/typo.yaml       | is a file
      check redis --uri=redis://:word@h     | redis://***@h
      replay DIR/cut.json                   | the file is cut off
      replay shrink-reports/torn-record-10c3.json --target redis --server chroma | redis runs on redis
          replay shrink-reports/torn-record-10c3.json --target redis | the report is for chroma
          replay models/redis.yaml              | not valid JSON
      replay DIR/cut.json --times 0         | at least 1
      """)
  void badInputExitsTwoWithOneLineThatNamesTheCause(String line, String cause) throws IOException {
    Files.writeString(folder.resolve("typo.yaml"), "memory: conversation\nwindw: 20\n");
    Files.writeString(
        folder.resolve("cut.json"), "{\"format\": \"recallcheck-report\", \"version\"");

    Ran ran = run(line);

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err().lines())
        .singleElement()
        .asString()
        .startsWith("recallcheck: ")
        .contains(cause);
  }

  @Test
  void aServerThatWillNotStartExitsTwoWithItsLog() throws Exception {
    Path program =
        Files.writeString(
            folder.resolve("redis-server"), "#!/bin/sh\necho 'libssl is missing'\nexit 1\n");
    assertThat(program.toFile().setExecutable(true)).isTrue();

    ProcessBuilder jvm = Commands.inNewJvm("check", "redis", "--json");
    jvm.environment().put("PATH", folder + ":" + System.getenv("PATH"));

    Ran ran = Commands.run(jvm);

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).startsWith("recallcheck: ").contains("libssl is missing");
  }
}
