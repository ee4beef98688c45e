package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.format.Show.name;
import static dev.recallcheck.internal.format.Show.quoted;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;

/** Says in one sentence what went wrong. */
final class Sentence {
  private Sentence() {}

  static String of(Verdict.Violation violation) {
    Call witness = violation.witness();
    String call = witness == null ? "a call" : witness.type().spelling();
    String sentence = of(Anomaly.decisive(violation.facts()), call);
    if (violation.anomaly() != Anomaly.EARLY_EXPIRY) {
      return sentence;
    }
    String ttl = Show.duration(violation.fact(Fact.ClockMoved.class).orElseThrow().ttl());
    return sentence + " before its " + ttl + " to live is over";
  }

  private static String of(Fact fact, String call) {
    String text = quoted(fact.text());
    if (fact instanceof Fact.NotOpened) {
      return "opening the layer failed: " + Show.visible(fact.text());
    } else if (fact instanceof Fact.Threw) {
      return call + " threw " + Show.visible(fact.text());
    } else if (fact instanceof Fact.Refused refused) {
      return call + " refused " + refused.what() + ": " + Show.visible(fact.text());
    } else if (fact instanceof Fact.Hung) {
      return call + " never ended";
    } else if (fact instanceof Fact.LeftOver) {
      return text + " was written by an earlier scenario, in another namespace";
    } else if (fact instanceof Fact.Leaked leak) {
      return "%s was written by %s, and read by %s"
          .formatted(text, Show.scope(leak.from()), Show.scope(leak.to()));
    } else if (fact instanceof Fact.Outlived outlived) {
      return "data is still there after its " + Show.duration(outlived.ttl()) + " to live";
    } else if (fact instanceof Fact.RightAfterWaiting) {
      return call + " showed an earlier state, and the right one after waiting";
    } else if (fact instanceof Fact.MissingUntilLater late) {
      return text + was(late.acknowledged()) + ", and shows only in a later read";
    } else if (fact instanceof Fact.Removed) {
      return text + " was removed, and is readable again";
    } else if (fact instanceof Fact.RemovedRecord removed) {
      return name(removed.id()) + " was deleted, and is readable again";
    } else if (fact instanceof Fact.Repeated) {
      return text + " shows more often than it was written";
    } else if (fact instanceof Fact.Reordered) {
      return "the messages are in an order that cannot have happened";
    } else if (fact instanceof Fact.MissingFromSearch missing) {
      return call + " leaves out " + name(missing.id()) + ", which other reads find";
    } else if (fact instanceof Fact.Misranked) {
      return call + " ranks or selects wrongly";
    } else if (fact instanceof Fact.BelowRecall below) {
      return "%s missed %s of the best records, such as %s"
          .formatted(call, below.missed(), name(below.bestId()));
    } else if (fact instanceof Fact.MissingFromPart missing) {
      return "%s reads the wrong part of the %s: it leaves out %s, which is still there"
          .formatted(call, missing.whole(), text);
    } else if (fact instanceof Fact.Missing missing) {
      return text + was(missing.acknowledged()) + ", and is missing";
    } else if (fact instanceof Fact.MissingRecord missing) {
      return name(missing.id()) + was(missing.acknowledged()) + ", and is missing";
    } else if (fact instanceof Fact.MissingWrite missing) {
      String write = missing.acknowledged() ? "an acknowledged write" : "a write";
      return write + " to " + name(missing.id()) + " is missing";
    } else if (fact instanceof Fact.ChoseLiveId || fact instanceof Fact.AcceptedLiveId) {
      return call + " succeeded on an id that a live record has";
    } else if (fact instanceof Fact.HalfReplaced) {
      return "a replace shows half done: the old messages are gone, and the new are not there";
    } else if (fact instanceof Fact.PartlyWritten) {
      return "only a part of one write shows";
    } else if (fact instanceof Fact.MixedFields mixed) {
      return name(mixed.id()) + " has fields that no one write gave it";
    } else if (fact instanceof Fact.Changed) {
      return text + " came back changed";
    } else if (fact instanceof Fact.ChangedMessage) {
      return "a message came back changed";
    } else if (fact instanceof Fact.ChangedRecord changed) {
      return name(changed.id()) + " came back changed";
    } else if (fact instanceof Fact.ChangedAndNotFound changed) {
      return call + " leaves out " + name(changed.id()) + ", which other reads find changed";
    } else if (fact instanceof Fact.Invented) {
      return text + " was read, and no call had written it";
    } else if (fact instanceof Fact.ReadOtherId) {
      return "the record has another id than the one asked for";
    } else if (fact instanceof Fact.AnsweredOtherIds) {
      return call + " answered other ids than those of its records";
    }
    return call + " gave an answer that no order of the calls allows";
  }

  private static String was(boolean acknowledged) {
    return acknowledged ? " was acknowledged" : " was read";
  }
}
