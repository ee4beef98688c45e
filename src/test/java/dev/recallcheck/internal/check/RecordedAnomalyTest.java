package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Anomaly.CORRUPTION;
import static dev.recallcheck.internal.check.Anomaly.DUPLICATE;
import static dev.recallcheck.internal.check.Anomaly.INCONSISTENT;
import static dev.recallcheck.internal.check.Anomaly.LOST_WRITE;
import static dev.recallcheck.internal.check.Anomaly.REORDER;
import static dev.recallcheck.internal.check.Anomaly.RESURRECTION;
import static dev.recallcheck.internal.check.Anomaly.STALE_READ;
import static dev.recallcheck.internal.check.Anomaly.TORN_RECORD;
import static dev.recallcheck.internal.check.Script.chat;

import dev.recallcheck.adapter.Message;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How a wrong answer in a recorded conversation is named, from its proof alone. */
class RecordedAnomalyTest {
  private static final String BACK = "\"a\" was removed, and is readable again";
  private static final String LOST = "\"b\" was acknowledged, and is missing";
  private static final String REORDERED = "the messages are in an order that cannot have happened";
  private static final String TORN = "only a part of one write shows";
  private static final String NO_ORDER = "history gave an answer that no order of the calls allows";

  @Test
  void whateverRemovedAMessageItsReturnIsAResurrection() {
    chat().append("a").replace("b").history("b", "a").assertProved(RESURRECTION, BACK);
    chat().append("a").pop("a").history("a").assertProved(RESURRECTION, BACK);
    chat().append("a").clear().append("b").history("a", "b").assertProved(RESURRECTION, BACK);
  }

  @Test
  void aMessageThatWasWrittenAgainIsNoResurrection() {
    chat().append("a").replace("a", "b").history("a").assertProved(LOST_WRITE, LOST);
    chat().append("a").clear().append("a", "b").history("a").assertProved(LOST_WRITE, LOST);
  }

  @Test
  void aDuplicateShowsMoreOftenThanItsOwnConversationWroteIt() {
    String twice = "\"a\" shows more often than it was written";
    chat().append("b", "b", "a").history("b", "b", "a", "a").assertProved(DUPLICATE, twice);
    chat()
        .as("bob")
        .append("a")
        .as("alice")
        .append("a")
        .history("a", "a")
        .assertProved(DUPLICATE, twice);
  }

  @Test
  void aReorderGoesAgainstTheOrderWithinAWriteOrAgainstAnotherRead() {
    chat().append("a", "b").history("b", "a").assertProved(REORDER, REORDERED);
    chat()
        .append("a")
        .append("b")
        .together(2)
        .history("a", "b")
        .history("b", "a")
        .assertProved(REORDER, REORDERED);
  }

  @Test
  void writesThatTouchOrRepeatAContentMayShowInEitherOrder() {
    chat()
        .append("c")
        .append("a")
        .during(2, 4)
        .append("b")
        .history("a", "c")
        .assertProved(LOST_WRITE, LOST);
    chat()
        .append("a")
        .append("c")
        .append("a")
        .append("b")
        .history("a", "c", "a")
        .assertProved(LOST_WRITE, LOST);
  }

  @Test
  void corruptionSaysWhetherTheContentWasEverWritten() {
    Message system = new Message("system", "b", Map.of());
    chat()
        .append("a", "b")
        .history("a", system)
        .assertProved(CORRUPTION, "\"b\" came back changed");
    chat()
        .append("a")
        .history("a", "b")
        .assertProved(CORRUPTION, "\"b\" was read, and no call had written it");
  }

  @Test
  void aReadThatIsFullMayBeginInsideAWrite() {
    chat("window: 2")
        .append("x", "y")
        .append("b")
        .append("c")
        .history("y", "c")
        .assertProved(LOST_WRITE, LOST);
    chat().append("x", "y").append("b").last(1, "y").assertProved(LOST_WRITE, LOST);
    chat().append("x", "y").append("b").pop("y").assertProved(LOST_WRITE, LOST);
    chat("window: 3")
        .append("x", "y")
        .append("c")
        .history("y", "c")
        .assertProved(TORN_RECORD, TORN);
  }

  @Test
  void aReadThatIsFullStillShowsTheEndOfEachWrite() {
    chat().append("x", "y").last(1, "x").assertProved(TORN_RECORD, TORN);
    chat().append("a").append("x", "y").last(2, "a", "y").assertProved(TORN_RECORD, TORN);
  }

  @Test
  void aWriteThatAPopShortenedIsNotTorn() {
    chat().append("x", "y").pop("y").append("b").history("x").assertProved(LOST_WRITE, LOST);
  }

  @Test
  void aMissingMessageIsStaleOnlyIfTheSameWriteShowsLater() {
    chat()
        .append("b")
        .history()
        .history("b")
        .assertProved(STALE_READ, "\"b\" was acknowledged, and shows only in a later read");
    chat().append("b").history().history().assertProved(LOST_WRITE, LOST);
    chat().append("b").history().append("b").history("b").assertProved(LOST_WRITE, LOST);
    chat().append("b").history().as("bob").append("b").history("b").assertProved(LOST_WRITE, LOST);
    chat().append("b").append("c").history("c").history("b", "c").assertProved(LOST_WRITE, LOST);
  }

  @Test
  void aMessageThatNoCallAcknowledgedIsLostOnceItWasRead() {
    chat()
        .append("b")
        .unknown()
        .history("b")
        .history()
        .assertProved(LOST_WRITE, "\"b\" was read, and is missing");
  }

  @Test
  void aReadOfMoreThanTheWindowIsInconsistent() {
    chat("window: 1")
        .append("a")
        .append("b")
        .history("a", "b")
        .assertProved(INCONSISTENT, NO_ORDER);
  }
}
