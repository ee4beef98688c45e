package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.Commands.Ran;
import dev.recallcheck.adapter.Adapter;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Layers in a child process get what a Java adapter gets. */
class BridgeTest {
  @TempDir Path reports;

  private Check<Adapter> check(String child) {
    return RecallCheck.exec(Commands.child(child)).seed(1).scenarios(24).reportsIn(reports);
  }

  private static void holds(Check<?> check, String... exercised) {
    Result result = check.run();
    assertThat(result.holds()).as("%s", result).isTrue();
    assertThat(result.toString()).contains("pass: ").contains(exercised);
  }

  @Test
  void aRaceIsReportedOnceInThreeStepsAndReplaysOnlyWithItsCommand() throws IOException {
    String racy = Commands.child("redis race");
    Ran check =
        Commands.run(
            "check",
            "--exec",
            racy,
            "--server",
            "redis",
            "--seed",
            "1",
            "--scenarios",
            "48",
            "--out",
            reports.toString(),
            "--json");

    assertThat(check.json().path("findings")).as(check.out()).hasSize(1);
    JsonNode finding = check.json().path("findings").path(0);
    assertThat(finding.toString()).startsWith("{\"anomaly\":\"lost-write\",\"steps\":3,");
    String report = finding.path("report").asText();
    assertThat(check.json().path("text").asText())
        .contains("replay " + report + " --exec '" + racy + "'");
    assertThat(Commands.run("replay", report, "--exec", racy, "--times", "100", "--json"))
        .isEqualTo(new Ran(1, "{\"verdict\":\"fail\",\"replays\":100,\"reproduced\":100}\n", ""));
    assertThat(Commands.run("replay", report, "--exec", Commands.child("redis")).exit()).isZero();
    assertThat(Commands.run("replay", report).err()).contains("Give its command with --exec");
  }

  @Test
  void aCorrectChildPassesEveryFaultAndMayRejectInput() {
    holds(
        check("redis picky").scenarios(72),
        "crash ",
        "drop-reply ",
        "kill ",
        "rejected input: id ");
  }

  @Test
  void aChildThatAsksToBeSharedServesOverlappingCalls() {
    holds(check("redis shared"), "24 scenarios");
  }

  @Test
  void aChildMayLogFarMoreThanAPipeHolds() {
    holds(check("redis chatty").scenarios(5), "5 scenarios");
  }

  @Test
  void integersThatTheChildsOwnJsonRoundsAreNoFinding() {
    holds(check("redis doubles").faults().scenarios(100), "100 scenarios");
  }

  @Test
  void aChildThatCannotTakeALargeCallNumberIsStartedAgain() {
    holds(check("redis int32").scenarios(3), "3 scenarios");
  }

  @Test
  void aLongTermChildIsJudgedByTheEndpointsVectorsUnderTheDefaultContract() {
    holds(check("vectors").scenarios(8), "8 scenarios");
  }

  @Test
  void anEmbeddedStorePassesWithoutAGateAndTheSummarySaysSo() {
    holds(check("file").on(Server.none()), "0 with gated races", "reopen ", "(there is no gate)");
  }

  @Test
  void aRaceInAnEmbeddedStoreIsFoundByFreeThreads() {
    Result result = check("file race").on(Server.none()).stopAtFirstFinding().run();

    assertThat(result.findings()).singleElement().asString().contains("threads run freely");
  }

  @Test
  void aChildThatFollowsTheClockIsHeldToItsTtlWithoutAWait() {
    String contract = "{memory: conversation, refreshOn: [write], ttl: %s}";

    holds(
        check("file clock").on(Server.none()).contractText(contract.formatted("1h")),
        "24 scenarios");
    assertThat(
            check("file clock")
                .on(Server.none())
                .contractText(contract.formatted("20m"))
                .stopAtFirstFinding()
                .run()
                .findings())
        .extracting(Finding::anomaly)
        .containsExactly("missed-expiry");
  }

  @Test
  void anAdapterThatIgnoresItsFolderIsToldSoAndNotBlamed() {
    assertThatThrownBy(check("file one-folder " + reports).on(Server.none())::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("must keep each scenario apart");
  }

  @Test
  void anUpgradeRunsBothCommandsOverTheSameData() {
    Result result =
        check("redis")
            .upgradingFrom(Commands.child("redis race"))
            .contractText("{memory: conversation, upgrades: [layer], concurrentCalls: false}")
            .faults("upgrade-layer")
            .stopAtFirstFinding()
            .run();

    assertThat(result.findings())
        .singleElement()
        .asString()
        .contains("upgraded from its old version", "WRONGTYPE");
  }
}
