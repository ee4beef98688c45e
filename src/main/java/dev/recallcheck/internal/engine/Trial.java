package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.shrink.Failure;
import java.util.Optional;

/** A run, and the verdict on it. */
public record Trial(Run run, Verdict verdict) {

  /** Whether the gate's own delays may have caused what was seen, so that it proves nothing. */
  boolean discarded() {
    return run.tripped() || (run.slow() && verdict instanceof Verdict.Violation);
  }

  public Optional<Failure> failure() {
    return verdict instanceof Verdict.Violation violation && !discarded()
        ? Optional.of(new Failure(run.scenario(), violation))
        : Optional.empty();
  }

  boolean passed() {
    return verdict instanceof Verdict.Legal && !discarded();
  }
}
