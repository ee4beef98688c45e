package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import org.jspecify.annotations.Nullable;

/** Whether a history is legal. */
public sealed interface Verdict {

  record Legal() implements Verdict {}

  /** The search ran out of its budget. */
  record Undecided() implements Verdict {}

  /**
   * The history is illegal.
   *
   * @param summary what went wrong, in a sentence
   * @param witness the first call to end that no order of the calls can explain; null if the layer
   *     could not be opened
   * @param allowed what the witness could have answered; empty where that says nothing
   * @param outdated whether the witness's answer was right at some earlier time
   */
  record Violation(
      Anomaly anomaly, String summary, @Nullable Call witness, String allowed, boolean outdated)
      implements Verdict {

    public Violation renamed(Anomaly newAnomaly, String newSummary) {
      return new Violation(newAnomaly, newSummary, witness, allowed, outdated);
    }
  }
}
