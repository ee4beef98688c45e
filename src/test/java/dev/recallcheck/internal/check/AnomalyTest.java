package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Outcome;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The name that each kind of wrong answer gets, and what the checker says was allowed. */
class AnomalyTest {
  private static final MemoryRecord A = new MemoryRecord("a", "m1");
  private static final MemoryRecord B = new MemoryRecord("b", "m2");

  @Test
  void anExceptionOrARefusalOfPlainInputIsAnError() {
    chat().append("m1").ending(new Outcome.Threw("boom")).assertAnomaly(Anomaly.ERROR, "");
    assertThat(chat().append("m1").rejected().assertIllegal().summary())
        .isEqualTo("append refused plain input: no");
  }

  @Test
  void aCallThatNeverEndsIsAHang() {
    chat().append("m1").ending(new Outcome.Hung()).assertAnomaly(Anomaly.HANG, "");
  }

  @Test
  void anotherUsersDataIsALeak() {
    chat().append("m1").as("bob").history("m1").assertAnomaly(Anomaly.LEAK, "[]");
    records()
        .put(A)
        .as("bob")
        .list(A)
        .assertAnomaly(Anomaly.LEAK, "only what the reader owns or was shared");
  }

  @Test
  void theWrongSideOfADeadlineIsAnEarlyOrAMissedExpiry() {
    String[] contract = {"ttl: 1h", "refreshOn: []"};
    chat(contract)
        .append("m1")
        .advance("30m")
        .history()
        .assertAnomaly(Anomaly.EARLY_EXPIRY, "[\"m1\"]");
    chat(contract)
        .append("m1")
        .advance("2h")
        .history("m1")
        .assertAnomaly(Anomaly.MISSED_EXPIRY, "[]");
  }

  @Test
  void removedDataThatIsBackIsAResurrection() {
    chat()
        .append("m1")
        .append("m2")
        .clear()
        .together(2)
        .history("m1", "m2")
        .assertAnomaly(Anomaly.RESURRECTION, "[] or [\"m2\"]");
    records().put(A).delete("a").get("a", A).assertAnomaly(Anomaly.RESURRECTION, "no a");
  }

  @Test
  void oneWriteThatShowsTwiceIsADuplicate() {
    chat().append("m1").history("m1", "m1").assertAnomaly(Anomaly.DUPLICATE, "[\"m1\"]");
    records().put(A).list(A, A).assertAnomaly(Anomaly.DUPLICATE, "each record once");
  }

  @Test
  void anImpossibleOrderIsAReorder() {
    chat()
        .append("m1")
        .append("m2")
        .history("m2", "m1")
        .assertAnomaly(Anomaly.REORDER, "[\"m1\", \"m2\"]");
  }

  @Test
  void aSearchThatOmitsWhatOtherReadsFindIsAWrongSearch() {
    Verdict verdict = records().put(A).search(new Query("m1", 5)).list(A).verdict();
    assertThat(verdict)
        .isInstanceOfSatisfying(
            Verdict.Violation.class,
            violation -> {
              assertThat(violation.anomaly()).isEqualTo(Anomaly.WRONG_SEARCH);
              assertThat(violation.allowed()).isEqualTo("an answer with a: \"m1\"");
            });
    records()
        .putAll(A, B)
        .search(new Query("m1", 1), A, B)
        .assertAnomaly(Anomaly.WRONG_SEARCH, "at most 1 result");
  }

  @Test
  void anAcknowledgedWriteThatIsMissingIsALostWrite() {
    chat()
        .append("m1")
        .append("m2")
        .history("m2")
        .assertAnomaly(Anomaly.LOST_WRITE, "[\"m1\", \"m2\"]");
    records().put(A).list().assertAnomaly(Anomaly.LOST_WRITE, "a: \"m1\"");
  }

  @Test
  void twoPopsOfOneMessageAreAResurrectionAndNeitherIsToldThatItsAnswerWasAllowed() {
    chat()
        .append("m1")
        .pop("m1")
        .pop("m1")
        .together(2)
        .assertAnomaly(Anomaly.RESURRECTION, "nothing");
  }

  @Test
  void anEmptyReadInTheMiddleOfAReplaceIsTornAndAfterItALostWrite() {
    chat()
        .append("m1")
        .replace("m2")
        .history()
        .together(2)
        .assertAnomaly(Anomaly.TORN_RECORD, "[\"m1\"] or [\"m2\"]");
    chat().append("m1").replace("m2").history().assertAnomaly(Anomaly.LOST_WRITE, "[\"m2\"]");
  }

  @Test
  void halfOfAWriteOrAMixOfTwoIsATornRecord() {
    chat()
        .append("m1", "m2")
        .unknown()
        .history("m1")
        .assertAnomaly(Anomaly.TORN_RECORD, "[] or [\"m1\", \"m2\"]");
    MemoryRecord other = new MemoryRecord("a", "m2", Map.of("x", 1));
    records()
        .put(A)
        .put(other)
        .together(2)
        .get("a", other.withText("m1"))
        .assertAnomaly(Anomaly.TORN_RECORD, "a: \"m1\" or a: \"m2\" {x: 1}");
  }

  @Test
  void aChangedFieldIsCorruption() {
    chat()
        .append("m1")
        .history(new Message("system", "m1", Map.of()))
        .assertAnomaly(Anomaly.CORRUPTION, "[\"m1\"]");
    records().put(A).get("a", A.withText("m1?")).assertAnomaly(Anomaly.CORRUPTION, "a: \"m1\"");
  }

  @Test
  void anyOtherWrongAnswerIsInconsistent() {
    chat().append("m1").replaceIf("m1", "m2", false).assertAnomaly(Anomaly.INCONSISTENT, "true");
  }

  @Test
  void aViolationSaysWhetherTheAnswerWasOnceRight() {
    assertThat(chat().append("m1").append("m2").history("m1").assertIllegal().mayBeStale())
        .isTrue();
    assertThat(chat().append("m1").append("m2").history("m2").assertIllegal().mayBeStale())
        .isFalse();
  }

  @Test
  void ofCallsThatEndTogetherTheWrongOneIsBlamed() {
    chat().append("m1").history("m1").history().together(2).assertIllegal();
  }
}
