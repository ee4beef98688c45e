package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.Commands.Ran;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Workers and shards run the scenarios of one plain check, and come to its result. */
class ShardsTest {
  private static final List<String> COUNTS =
      List.of("verdict", "scenarios", "ops", "gated", "free", "clockMoves");

  private static final String FIND_RACE =
      "check specimen:append-race --seed 1 --scenarios 60 --faults none --first --json --out DIR/";

  @TempDir Path folder;

  private Ran run(String line) {
    return Commands.runIn(folder, line);
  }

  private static List<String> fields(JsonNode json, List<String> names) {
    return names.stream().map(name -> name + "=" + json.path(name)).toList();
  }

  @Test
  void shardsAndWorkersAddUpToTheWholeAndAMissingShardIsNoPass() throws IOException {
    String check = "check redis --seed 5 --scenarios 30 --faults none --json --out DIR/";

    JsonNode whole = run(check + "whole").json();
    for (int shard = 0; shard < 4; shard++) {
      assertThat(run(check + "all/" + shard + " --shard " + shard + "/4").exit()).isZero();
    }
    assertThat(fields(run("merge DIR/all --json").json(), COUNTS)).isEqualTo(fields(whole, COUNTS));
    assertThat(fields(run(check + "workers --workers 3").json(), COUNTS))
        .isEqualTo(fields(whole, COUNTS));

    Ran partial = run("merge DIR/all/1 DIR/all/2 DIR/all/1");
    assertThat(partial.out()).contains("inconclusive (no result of shard 3/4, 4/4)");
    assertThat(partial.exit()).isEqualTo(3);
  }

  @Test
  void aMergeOfPrintedLinesKeepsEachBugOnceWithAReportThatReplays() throws IOException {
    StringBuilder log = new StringBuilder("Installing something first\n");
    for (int shard = 1; shard <= 2; shard++) {
      Ran ran = run(FIND_RACE + "shards/" + shard + " --shard " + shard + "/2");
      assertThat(ran.exit()).isEqualTo(1);
      log.append(ran.out());
    }
    Files.writeString(folder.resolve("log"), log);
    // The reports are not where the lines say, as when the shards ran on other machines.
    Files.move(folder.resolve("shards"), folder.resolve("gone"));

    Ran merged = run("merge DIR/log --out DIR/merged --json");

    assertThat(merged.exit()).isEqualTo(1);
    assertThat(merged.json().path("findings")).hasSize(1);
    Path report = Path.of(merged.json().at("/findings/0/report").asText());
    assertThat(report).hasParent(folder.resolve("merged"));
    assertThat(merged.json().path("text").asText()).contains("replay " + report);
    assertThat(run("replay " + report).exit()).isEqualTo(1);

    Files.writeString(folder.resolve("other"), log.toString().replace("\"limit\":", "\"bound\":"));
    assertThat(run("merge DIR/other").err())
        .contains("has no \"limit\"", "another version of RecallCheck");
  }

  @Test
  void workersMeetABugInTheSameScenarioAndShrinkItToTheSameCase() {
    // A folder each, or the second check would only replay the report of the first.
    run(FIND_RACE + "one");
    run(FIND_RACE + "two --workers 2");

    assertThat(Reports.loadAll(folder.resolve("two")).values())
        .hasSize(1)
        .containsExactlyElementsOf(Reports.loadAll(folder.resolve("one")).values());
  }

  @Test
  void resultsOfDifferentSeedsAreNotMerged() {
    run("check redis --seed 1 --scenarios 2 --shard 1/2 --out DIR");
    run("check redis --seed 2 --scenarios 2 --shard 2/2 --out DIR");

    Ran ran = run("merge DIR");

    assertThat(ran.err()).contains("seed 2", "seed 1");
    assertThat(ran.exit()).isEqualTo(2);
  }
}
