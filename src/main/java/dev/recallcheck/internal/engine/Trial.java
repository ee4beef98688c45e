package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.shrink.Failure;
import java.util.Optional;

/** A run, and the verdict on it under a contract. */
public record Trial(Contract contract, Run run, Verdict verdict) {

  /** Whether the gate's own delays may have caused what was seen, so that it proves nothing. */
  boolean discarded() {
    return run.tripped() || (run.slow() && verdict instanceof Verdict.Violation);
  }

  public Optional<Failure> failure() {
    return verdict instanceof Verdict.Violation violation && !discarded()
        ? Optional.of(new Failure(run.scenario(), violation))
        : Optional.empty();
  }

  /** Whether the run failed by an error or a hang. */
  boolean brokeDown() {
    return failure().filter(f -> f.anomaly().isErrorOrHang()).isPresent();
  }

  /** The end of the layer's log, if that may explain the failure. */
  String log() {
    return brokeDown() ? run.log() : "";
  }

  boolean passed() {
    return verdict instanceof Verdict.Legal && !discarded();
  }
}
