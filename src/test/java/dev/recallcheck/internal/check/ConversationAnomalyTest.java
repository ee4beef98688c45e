package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Anomaly.CORRUPTION;
import static dev.recallcheck.internal.check.Anomaly.DUPLICATE;
import static dev.recallcheck.internal.check.Anomaly.INCONSISTENT;
import static dev.recallcheck.internal.check.Anomaly.LEAK;
import static dev.recallcheck.internal.check.Anomaly.LOST_WRITE;
import static dev.recallcheck.internal.check.Anomaly.RESURRECTION;
import static dev.recallcheck.internal.check.Anomaly.TORN_RECORD;
import static dev.recallcheck.internal.check.Anomaly.WRONG_PART;
import static dev.recallcheck.internal.check.Script.chat;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Where one name for a wrong answer about a conversation ends, and the next begins. */
class ConversationAnomalyTest {
  private static final String BACK = "\"m1\" was removed, and is readable again";
  private static final String CHANGED = "a message came back changed";
  private static final String TORN = "only a part of one write shows";
  private static final String NO_ORDER = "history gave an answer that no order of the calls allows";

  @Test
  void aLeakNamesTheWriterAndTheReader() {
    chat()
        .append("m1")
        .as("bob")
        .append("m2")
        .history("m2", "m1")
        .assertNamed(LEAK, "\"m1\" was written by alice/s1, and read by bob/s1");
  }

  @Test
  void aTextIsNoLeakIfTheReaderWroteItTooOrNobodyHadStoredIt() {
    chat()
        .append("m1")
        .as("bob")
        .append("m1")
        .clear()
        .history("m1")
        .assertNamed(RESURRECTION, BACK);
    chat().append("m1 X").rejected().as("bob").history("m1 X").assertNamed(INCONSISTENT, NO_ORDER);
    chat().history("m1").as("bob").append("m1").assertNamed(INCONSISTENT, NO_ORDER);
    chat().append("").as("bob").history("").assertNamed(INCONSISTENT, NO_ORDER);
  }

  @Test
  void whateverRemovedAMessageItsReturnIsAResurrection() {
    chat().append("m1").replace("m2").history("m1", "m2").assertNamed(RESURRECTION, BACK);
    chat().append("m1").replaceIf("m1", "m2", true).history("m1").assertNamed(RESURRECTION, BACK);
    chat().append("m1").pop("m1").history("m1").assertNamed(RESURRECTION, BACK);
    chat()
        .append("m2")
        .clear()
        .append("m1")
        .pop("m1")
        .append("m2")
        .history("m2", "m1")
        .assertNamed(RESURRECTION, BACK);
  }

  @Test
  void aMessageThatOnlyTheWindowDroppedIsNoResurrection() {
    List<Script> scripts =
        List.of(
            chat("window: 1").append("m1").append("m2"),
            chat("window: 1").clear().append("m1").append("m2"),
            chat("window: 1").replace("m1").append("m2"),
            chat("window: 1").append("m1").replaceIf("m3", "m4", false).append("m2"),
            chat("window: 1").append("m1").append("m3").pop("m3").append("m2"),
            chat("window: 1").append("m1").as("bob").clear().as("alice").append("m2"));
    scripts.forEach(script -> script.history("m1", "m2").assertNamed(INCONSISTENT, NO_ORDER));
  }

  @Test
  void aDuplicateShowsMoreOftenThanItsOwnConversationWroteIt() {
    String twice = "\"m1\" shows more often than it was written";
    chat().append("m2", "m1", "m2").history("m2", "m1", "m1", "m2").assertNamed(DUPLICATE, twice);
    chat()
        .as("bob")
        .append("m1")
        .as("alice")
        .append("m1")
        .history("m1", "m1")
        .assertNamed(DUPLICATE, twice);
  }

  @Test
  void anUnwrittenContentIsCorruptionOnlyInThePlaceOfAWrittenOne() {
    chat().append("m1", "m2").history("m1", "other").assertNamed(CORRUPTION, CHANGED);
    chat().append("m1").history("m1", "other").assertNamed(INCONSISTENT, NO_ORDER);
    chat("window: 1")
        .append("m1", "m2")
        .history("m1")
        .assertNamed(LOST_WRITE, "\"m2\" was acknowledged, and is missing");
  }

  @Test
  void theLostWriteIsOneThatEveryAllowedAnswerHas() {
    String lost = "\"m2\" was acknowledged, and is missing";
    chat().append("m1").unknown().append("m2").history().assertNamed(LOST_WRITE, lost);
    chat().append("m1", "m2").history("m1").assertNamed(LOST_WRITE, lost);
    chat().append("m1").replace("m2").together(2).history().assertNamed(LOST_WRITE, lost);
  }

  @Test
  void aWriteIsTornIfAPartShowsWhileItRunsOrAfterItWasCutOff() {
    chat().append("m1", "m2").history("m2").together(2).assertNamed(TORN_RECORD, TORN);
    chat().append("m1", "m2").unknown().history("m2").assertNamed(TORN_RECORD, TORN);
    chat()
        .append("m1", "m2")
        .unknown()
        .history("m1", "m2", "other", "more")
        .assertNamed(INCONSISTENT, NO_ORDER);
    chat().append("m1", "m2").unknown().history("other").assertNamed(INCONSISTENT, NO_ORDER);
    chat("window: 1")
        .append("m1", "m2", "m3")
        .history("m2", "m3")
        .assertNamed(INCONSISTENT, NO_ORDER);
  }

  @Test
  void theEmptyMomentInsideAReplaceIsTornAndNeverStale() {
    Script script = chat().append("m1").replace("m2").history().together(2);

    script.assertNamed(
        TORN_RECORD,
        "a replace shows half done: the old messages are gone, and the new are not there");
    assertThat(script.assertIllegal().mayBeStale()).isFalse();
  }

  @Test
  void aWrongPartNamesTheMessageThatAWholeReadStillFinds() {
    chat()
        .append("m1", "m2")
        .last(1, "m1")
        .history("m1", "m2")
        .assertNamed(
            WRONG_PART,
            "history reads the wrong part of the conversation: it leaves out \"m2\", which is still there");
  }

  @Test
  void aWrongReplaceIfIsNeverCorruption() {
    chat()
        .append("m1")
        .replaceIf("m2", "m3", true)
        .assertNamed(INCONSISTENT, "replaceIf gave an answer that no order of the calls allows");
  }
}
