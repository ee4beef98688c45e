package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import java.util.List;

/** Violations for tests that need a failure of some name, and no history. */
public final class Violations {
  private static final String TTL = "1h";
  private static final Caller ALICE = new Caller("alice", null, null);
  private static final Caller BOB = new Caller("bob", null, null);

  private Violations() {}

  /** The text is the one to blame, or an exception's message. The witness may be null. */
  public static Violation of(Anomaly anomaly, String text, Call witness) {
    Fact missing = Fact.Type.MISSING.missed(text, true);
    List<Fact> facts =
        switch (anomaly) {
          case ERROR -> List.of(Fact.Type.THREW.of(text));
          case HANG -> List.of(Fact.Type.HUNG.of());
          case LEAK ->
              List.of(
                  new Fact(
                      Fact.Type.LEAKED,
                      List.of(text, Show.scope(ALICE), Show.scope(BOB)),
                      witness));
          case EARLY_EXPIRY -> List.of(missing, Fact.Type.CLOCK_MOVED.of(TTL));
          case MISSED_EXPIRY -> List.of(Fact.Type.REMOVED.of(text), Fact.Type.OUTLIVED.of(TTL));
          case STALE_READ -> List.of(missing, Fact.Type.RIGHT_AFTER_WAITING.of());
          case RESURRECTION -> List.of(Fact.Type.REMOVED.of(text));
          case DUPLICATE -> List.of(Fact.Type.REPEATED.of(text));
          case REORDER -> List.of(Fact.Type.REORDERED.of());
          case WRONG_SEARCH -> List.of(Fact.Type.MISRANKED.of());
          case WRONG_PART -> List.of(Fact.Type.MISSING_FROM_PART.of(text, "conversation"));
          case LOST_WRITE -> List.of(missing);
          case TORN_RECORD -> List.of(Fact.Type.PARTLY_WRITTEN.of());
          case CORRUPTION -> List.of(Fact.Type.CHANGED.of(text));
          case INVARIANT -> List.of(Fact.Type.BROKE_INVARIANT.of("short"));
          case INCONSISTENT -> List.of(Fact.Type.UNEXPLAINED.of());
        };
    return new Violation(witness, facts, "");
  }
}
