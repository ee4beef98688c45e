package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.judge.RepeatedReads;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Failure;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/** Tells a stale read from a loss, which takes another run: a stale answer rights itself. */
final class StaleReads {
  private static final Duration WAIT = Duration.ofSeconds(3);
  private static final Duration JUMP = Duration.ofHours(1);

  /** What becomes of a wrong answer in a new run. */
  private enum Later {
    NEVER_WRONG,
    RIGHT,
    WRONG
  }

  private StaleReads() {}

  /** The failure's violation, renamed if it proves to be a stale read. */
  static Violation named(Setup setup, Failure failure) {
    Violation violation = failure.violation();
    Call witness = violation.witness();
    return witness != null
            && violation.mayBeStale()
            && !lasts(setup, failure, witness)
            && afterWait(setup, failure, witness) == Later.RIGHT
        ? violation.with(Fact.Type.RIGHT_AFTER_WAITING.of())
        : violation;
  }

  /** Whether a new run shows the read wrong, and no wait rights it. */
  static boolean staysWrong(Setup setup, Failure failure) {
    Call witness = failure.violation().witness();
    return witness != null
        && !witness.type().writes()
        && afterWait(setup, failure, witness) == Later.WRONG;
  }

  private static boolean lasts(Setup setup, Failure failure, Call witness) {
    Duration time = setup.timing() == Timing.CLOCK ? WAIT.plus(jump(setup)) : WAIT;
    BooleanSupplier mayWake = () -> !OtherThreads.thatMayWake().isEmpty();
    return new LastingAnswer(setup, failure.trimmed(), witness, mayWake).isShown(time);
  }

  /** A jump to the time to live would make any leftover vanish, and look like healing. */
  private static Duration jump(Setup setup) {
    Contract.Expiry expiry = setup.contract().expiry();
    return expiry == null ? JUMP : Collections.min(List.of(JUMP, expiry.ttl().dividedBy(4)));
  }

  private static Later afterWait(Setup setup, Failure failure, Call witness) {
    Duration deadline =
        Objects.requireNonNullElse(setup.contract().visibility().deadline(), Duration.ZERO);
    Step.Invoke again = new Step.Invoke(Call.CLOSING, witness.client(), witness.operation());
    try (Execution execution = Execution.of(setup, failure.trimmed())) {
      execution.runSteps();
      RepeatedReads reads = new RepeatedReads(setup, execution, List.of(again));
      if (reads.areFresh()) {
        boolean legal = Checker.allows(setup.contract(), execution.result().history());
        return legal ? Later.NEVER_WRONG : Later.RIGHT;
      }
      return reads.until(reads::areFresh, deadline, jump(setup), WAIT) ? Later.RIGHT : Later.WRONG;
    }
  }
}
