package dev.recallcheck.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.Commands;
import dev.recallcheck.Commands.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands as people type them, and results as their tools pass them on. */
class SpellingTest {
  @TempDir Path folder;

  private Ran run(String line) {
    return Commands.runIn(folder, line);
  }

  @Test
  void commandsOptionsAndChoicesMatchInAnyLetterCaseAndPathsKeepTheirs() throws IOException {
    Ran ran = run("CHECK Redis --Seed 1 --SCENARIOS 3 --Time PT1M --Faults NONE --JSON --Out DIR");
    assertThat(ran.json().path("check").asText()).isEqualTo("redis");
    assertThat(run("Init PYTHON --Memory Long-Term --DIr DIR/Mine").exit()).isZero();
    assertThat(folder.resolve("Mine/models/memory.yaml")).content().contains("memory: long-term");
    assertThat(run("-v").out()).isEqualTo(run("--version").out());
  }

  @Test
  void shardResultsMergeTheSameHoweverTheyWereSaved() throws IOException {
    String check = "check redis --seed 1 --scenarios 6 --faults none --json --out DIR --shard ";
    JsonNode first = run(check + "1/2").json();
    JsonNode second = run(check + "2/2").json();
    String lines = first + "\n" + second + "\n";
    Path file = Files.writeString(folder.resolve("results"), lines);
    Ran expected = run("merge DIR/results --json");
    assertThat(expected.json().path("scenarios").asInt()).isEqualTo(6);

    for (String text :
        List.of(
            lines.replace("\n", "\r\n\r\n"),
            first.toPrettyString() + "\n" + second.toPrettyString(),
            "[" + second + "," + first + "]",
            lines.replace("\"verdict\":", " \"Verdict\": ").replace("\"seed\":1", "\"SEED\":\"1\""),
            "[INFO] building\n2025-01-31T09:30:00Z " + first + "\n\ufeff" + second)) {
      Files.writeString(file, text, UTF_16);
      assertThat(run("merge DIR/results --json")).as(text).isEqualTo(expected);
    }
    for (String text : List.of(lines, first.toPrettyString())) {
      Files.writeString(file, text.substring(0, text.length() - 9));
      assertThat(run("merge DIR/results").err()).contains("is cut off");
    }
  }
}
