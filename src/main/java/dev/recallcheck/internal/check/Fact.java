package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.model.Call;
import java.time.Duration;
import java.util.List;

/**
 * Something that is known of the first illegal call of a history. {@link Anomaly} gives a name to
 * the facts, and {@link Sentence} puts them in words.
 */
public sealed interface Fact {

  /** The text that it concerns, or what the layer said of its failure. */
  default String text() {
    return "";
  }

  /** The facts that other stages add. */
  enum Type {
    NOT_OPENED,
    LEFT_OVER,
    RIGHT_AFTER_WAITING;

    public Fact of(String text) {
      return this == NOT_OPENED ? new NotOpened(text) : new LeftOver(text);
    }

    public Fact of() {
      return new RightAfterWaiting();
    }
  }

  // The call gave no answer.

  record NotOpened(@Override String text) implements Fact {}

  record Threw(@Override String text) implements Fact {}

  record Refused(String what, @Override String text) implements Fact {}

  record Hung() implements Fact {}

  // The answer shows what it should not.

  record Leaked(@Override String text, Call writer, Caller from, Caller to) implements Fact {}

  record Removed(@Override String text) implements Fact {}

  record RemovedRecord(String id) implements Fact {}

  record Repeated(@Override String text) implements Fact {}

  record Invented(@Override String text) implements Fact {}

  // The answer lacks something. A write that was not acknowledged is missed once it has been read.

  record Missing(@Override String text, boolean acknowledged) implements Fact {}

  record MissingRecord(String id, boolean acknowledged) implements Fact {}

  /** The record is there as it was before a write. */
  record MissingWrite(String id, boolean acknowledged) implements Fact {}

  record MissingUntilLater(@Override String text, boolean acknowledged) implements Fact {}

  /** A read of a part lacks a text that a read of the whole still finds. */
  record MissingFromPart(@Override String text, String whole) implements Fact {}

  record MissingFromSearch(String id) implements Fact {}

  /** A search lacks a record that other reads find with other fields than it should have. */
  record ChangedAndNotFound(String id) implements Fact {}

  record BelowRecall(int missed, String bestId) implements Fact {}

  // The answer has the right items, in the wrong order or with the wrong fields.

  record Reordered() implements Fact {}

  record Misranked() implements Fact {}

  record Changed(@Override String text) implements Fact {}

  record ChangedMessage() implements Fact {}

  record ChangedRecord(String id) implements Fact {}

  record ReadOtherId() implements Fact {}

  // The answer shows a write that is half done.

  record HalfReplaced() implements Fact {}

  record PartlyWritten() implements Fact {}

  record MixedFields(String id) implements Fact {}

  // A put gave the wrong answer.

  record AnsweredOtherIds() implements Fact {}

  record ChoseLiveId() implements Fact {}

  record AcceptedLiveId() implements Fact {}

  /** None of the above fits. */
  record Unexplained() implements Fact {}

  // The checker adds these.

  /** The texts of what the memory may have held in the answer's place. */
  record Expected(List<String> texts) implements Fact {}

  /** The answer was right at some earlier time. */
  record Outdated() implements Fact {}

  /** The history would be legal if data could outlive its deadline. */
  record Outlived(Duration ttl) implements Fact {}

  /** The scenario had moved the clock, and data has this long to live. */
  record ClockMoved(Duration ttl) implements Fact {}

  // Only further runs can tell these.

  record RightAfterWaiting() implements Fact {}

  /** An earlier scenario wrote the text. */
  record LeftOver(@Override String text) implements Fact {}
}
