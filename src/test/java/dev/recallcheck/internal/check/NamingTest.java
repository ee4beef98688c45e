package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Anomaly.DUPLICATE;
import static dev.recallcheck.internal.check.Anomaly.EARLY_EXPIRY;
import static dev.recallcheck.internal.check.Anomaly.ERROR;
import static dev.recallcheck.internal.check.Anomaly.HANG;
import static dev.recallcheck.internal.check.Anomaly.INCONSISTENT;
import static dev.recallcheck.internal.check.Anomaly.LEAK;
import static dev.recallcheck.internal.check.Anomaly.LOST_WRITE;
import static dev.recallcheck.internal.check.Anomaly.MISSED_EXPIRY;
import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.model.Outcome;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The names that do not depend on the kind of memory. */
class NamingTest {

  @Test
  void aFailedCallIsToldByItsOwnMessage() {
    chat().history().ending(new Outcome.Threw("boom")).assertNamed(ERROR, "history threw boom");
    chat().clear().ending(new Outcome.Hung()).assertProved(HANG, "clear never ended");
    records()
        .put(new MemoryRecord("a", "m1"))
        .delete("a")
        .rejected()
        .assertNamed(ERROR, "delete refused plain input: no");
    chat()
        .as("a:b")
        .append("m1")
        .history()
        .rejected()
        .assertNamed(ERROR, "history refused to read what it had accepted: no");
  }

  @Test
  void onlyAnErrorAndAHangAreNoAnswerAtAll() {
    assertThat(Anomaly.values()).filteredOn(Anomaly::isErrorOrHang).containsExactly(ERROR, HANG);
  }

  @Test
  void aSummaryOfExpiryNamesTheTimeToLive() {
    expiring()
        .advance("2h")
        .history("m1")
        .assertNamed(MISSED_EXPIRY, "data is still there after its 1h to live");
    expiring()
        .advance("30m")
        .history()
        .assertNamed(
            EARLY_EXPIRY, "\"m1\" was acknowledged, and is missing before its 1h to live is over");
  }

  @Test
  void aLossIsNoEarlyExpiryUnlessAScenarioMovedTheClock() {
    expiring().history().assertNamed(LOST_WRITE, "\"m1\" was acknowledged, and is missing");
    expiring()
        .advance("30m")
        .history()
        .assertProved(LOST_WRITE, "\"m1\" was acknowledged, and is missing");
  }

  @Test
  void aTimeToLiveRenamesNoOtherAnomaly() {
    expiring().advance("30m").history("m1", "m1").assertAnomaly(DUPLICATE, "[\"m1\"]");
    expiring().advance("2h").as("bob").history("m1").assertAnomaly(LEAK, "[]");
  }

  @Test
  void theEarliestBreachOfAnyConversationIsTheOneReported() {
    Script script = chat().append("m1").as("bob").append("m2").history().as("alice").history();
    script.assertNamed(LOST_WRITE, "\"m2\" was acknowledged, and is missing");
    script = chat().append("m1").history().as("bob").append("m2").history();
    script.assertNamed(LOST_WRITE, "\"m1\" was acknowledged, and is missing");
    script = chat().append("m1").history().during(7, 8).as("bob").append("m2").history();
    script.assertNamed(LOST_WRITE, "\"m1\" was acknowledged, and is missing");
  }

  @Test
  void whatFurtherRunsShowRenamesAViolationOnlyIfItsRowComesFirst() {
    Verdict.Violation lost = chat().append("m1").history().assertIllegal();
    Verdict.Violation leak = chat().append("m1").as("bob").history("m1").assertIllegal();

    assertThat(named(lost.with(Fact.Type.RIGHT_AFTER_WAITING.of())))
        .isEqualTo("STALE_READ: history showed an earlier state, and the right one after waiting");
    assertThat(named(leak.with(Fact.Type.RIGHT_AFTER_WAITING.of()))).isEqualTo(named(leak));
    assertThat(named(leak.with(Fact.Type.LEFT_OVER.of("m9"))))
        .isEqualTo("LEAK: \"m9\" was written by an earlier scenario, in another namespace");
  }

  @Test
  void aLayerThatWillNotOpenIsAnError() {
    assertThat(named(new Verdict.Violation(null, List.of(Fact.Type.NOT_OPENED.of("no\nway")), "")))
        .isEqualTo("ERROR: opening the layer failed: no\\nway");
  }

  @Test
  void atMostFourAllowedAnswersAreListedShortestFirst() {
    chat()
        .append("m2")
        .append("m1")
        .history("other", "more", "most")
        .together(3)
        .assertAnomaly(INCONSISTENT, "[] or [\"m1\"] or [\"m2\"] or [\"m1\", \"m2\"] or others");
  }

  @Test
  void theCheckerAllowsOnlyWhatIsLegal() {
    Script script = chat().append("m1").history("m1");
    assertThat(Checker.allows(script.contract(), script.done())).isTrue();
    assertThat(Checker.allows(script.contract(), script.history().done())).isFalse();
  }

  private static String named(Verdict.Violation violation) {
    return violation.anomaly() + ": " + violation.summary();
  }

  private static Script expiring() {
    return chat("ttl: 1h", "refreshOn: []").append("m1");
  }
}
