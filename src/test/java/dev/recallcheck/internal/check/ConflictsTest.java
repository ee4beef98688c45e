package dev.recallcheck.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.model.Outcome;
import org.junit.jupiter.api.Test;

class ConflictsTest {
  private static final String NO_RIVAL =
      "append was refused as a conflict, although no other client's write overlapped it or was new"
          + " to it: stale";
  private static final String TOOK_EFFECT =
      "a write took effect, although it was refused as a conflict";

  private static Script chat(String more) {
    return Script.chat("conflicts: true", more);
  }

  /** Client 1 has written, and client 0 is next. */
  private static Script afterAnother(String more) {
    return chat(more).client(1).append("m1").client(0);
  }

  @Test
  void aWriteMayBeRefusedAfterAnotherClientsWriteThere() {
    afterAnother("").append("m2").conflict().history("m1").assertLegal();
    chat("").append("m1").reopen().append("m2").conflict().assertLegal();
    afterAnother("").as("bob").append("m2").conflict().assertNamed(Anomaly.ERROR, NO_RIVAL);
    chat("").append("m1").append("m2").conflict().assertNamed(Anomaly.ERROR, NO_RIVAL);
  }

  @Test
  void aWriteMayBeRefusedWhileAnyOtherWriteRuns() {
    chat("").append("m1").as("bob").append("m2").conflict().together(2).assertLegal();
    chat("").append("m1").conflict().append("m2").conflict().together(2).history().assertLegal();
    chat("").history().append("m1").conflict().together(2).assertNamed(Anomaly.ERROR, NO_RIVAL);
  }

  @Test
  void aClientIsUpToDateAfterAnAnswerOrARefusal() {
    afterAnother("").history("m1").append("m2").conflict().assertIllegal();
    afterAnother("").append("m2").append("m3").conflict().assertIllegal();
    afterAnother("").append("m2").conflict().append("m3").conflict().assertIllegal();
  }

  @Test
  void aCallThatMayHaveMissedTheOtherWriteLeavesItsClientStale() {
    afterAnother("").history().unknown().append("m2").conflict().assertLegal();
    afterAnother("").history().during(2, 4).append("m2").conflict().assertLegal();
    afterAnother("").last(0).append("m2").conflict().assertLegal();
    afterAnother("consistency: read-your-writes").history().append("m2").conflict().assertLegal();
  }

  @Test
  void aWriteWithAnUnknownOutcomeMayBeTheRivalOfAnybodyButARefusedOneOfNobody() {
    chat("").client(1).append("m1").unknown().client(0).append("m2").conflict().assertLegal();
    chat("").append("m1").unknown().append("m2").conflict().assertLegal();
    chat("")
        .append("m1")
        .client(1)
        .append("m2")
        .conflict()
        .client(0)
        .clear()
        .conflict()
        .assertIllegal();
  }

  @Test
  void aReadThatRefreshesIsARivalAndExpiryIsNone() {
    String onRead = "ttl: 1h\nrefreshOn: [read]";
    chat(onRead).append("m1").client(1).history("m1").client(0).clear().conflict().assertLegal();
    chat("").append("m1").client(1).history("m1").client(0).clear().conflict().assertIllegal();
    chat(onRead).append("m1").advance("2h").clear().conflict().assertIllegal();
  }

  @Test
  void aClientIsUpToDateOnlyOnTheRecordsThatItNamed() {
    MemoryRecord first = new MemoryRecord("r1", "m1");
    for (String looked : new String[] {"r1", "r2"}) {
      Script script = Script.records("conflicts: true").client(1).put(first).client(0);
      script = looked.equals("r1") ? script.get("r1", first) : script.get("r2");

      assertThat(script.delete("r1").conflict().verdict())
          .isInstanceOf(looked.equals("r1") ? Verdict.Violation.class : Verdict.Legal.class);
    }
  }

  @Test
  void aRefusalNeedsTheKeyAndAWrite() {
    Script.chat()
        .append("m1")
        .client(1)
        .append("m2")
        .conflict()
        .assertNamed(
            Anomaly.ERROR,
            "append was refused as a conflict, which the contract does not allow: stale");
    afterAnother("")
        .history()
        .conflict()
        .assertNamed(
            Anomaly.ERROR, "history was refused as a conflict, which only a write may be: stale");
  }

  @Test
  void aRefusedWriteHasNoEffect() {
    Script appended = afterAnother("").append("m2").conflict().history("m1", "m2");
    appended.assertNamed(Anomaly.CORRUPTION, TOOK_EFFECT);
    appended.assertProved(Anomaly.CORRUPTION, TOOK_EFFECT);
    assertThat(appended.proof().calls()).contains(1, 2);
    afterAnother("").clear().conflict().history().assertNamed(Anomaly.CORRUPTION, TOOK_EFFECT);
    afterAnother("atomic: []").append("m2", "m3").conflict().history("m1", "m2").assertIllegal();
    afterAnother("")
        .history("m1", "m2")
        .append("m2")
        .conflict()
        .during(2, 9)
        .assertNamed(Anomaly.CORRUPTION, TOOK_EFFECT);
  }

  @Test
  void aFaultExcusesARefusalButNotItsEffect() {
    Outcome underFault = new Outcome.Conflict("stale", true);
    chat("").append("m1").ending(underFault).history().assertLegal();
    chat("")
        .append("m1")
        .ending(underFault)
        .history("m1")
        .assertNamed(Anomaly.CORRUPTION, TOOK_EFFECT);
  }
}
