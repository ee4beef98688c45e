package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.model.Call;
import java.time.Duration;
import java.util.List;

/** Violations for tests that need a failure of some name, and no history. */
public final class Violations {
  private static final Duration TTL = Duration.ofHours(1);
  private static final Caller ALICE = new Caller("alice", null, null);
  private static final Caller BOB = new Caller("bob", null, null);

  private Violations() {}

  /** The text is the one to blame, or an exception's message. The witness may be null. */
  public static Violation of(Anomaly anomaly, String text, Call witness) {
    Fact missing = new Fact.Missing(text, true);
    List<Fact> facts =
        switch (anomaly) {
          case ERROR -> List.of(new Fact.Threw(text));
          case HANG -> List.of(new Fact.Hung());
          case LEAK -> List.of(new Fact.Leaked(text, witness, ALICE, BOB));
          case EARLY_EXPIRY -> List.of(missing, new Fact.ClockMoved(TTL));
          case MISSED_EXPIRY -> List.of(new Fact.Removed(text), new Fact.Outlived(TTL));
          case STALE_READ -> List.of(missing, new Fact.RightAfterWaiting());
          case RESURRECTION -> List.of(new Fact.Removed(text));
          case DUPLICATE -> List.of(new Fact.Repeated(text));
          case REORDER -> List.of(new Fact.Reordered());
          case WRONG_SEARCH -> List.of(new Fact.Misranked());
          case WRONG_PART -> List.of(new Fact.MissingFromPart(text, "conversation"));
          case LOST_WRITE -> List.of(missing);
          case TORN_RECORD -> List.of(new Fact.PartlyWritten());
          case CORRUPTION -> List.of(new Fact.Changed(text));
          case INCONSISTENT -> List.of(new Fact.Unexplained());
        };
    return new Violation(witness, facts, "");
  }
}
