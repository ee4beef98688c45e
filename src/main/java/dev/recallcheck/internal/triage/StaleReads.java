package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.judge.RepeatedReads;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.History;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Failure;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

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

  /** A jump to the time to live would make any leftover vanish, and look like healing. */
  private static Duration jump(Setup setup) {
    Contract.Expiry expiry = setup.contract().expiry();
    return expiry == null ? JUMP : Collections.min(List.of(JUMP, expiry.ttl().dividedBy(4)));
  }

  private static Later afterWait(Setup setup, Failure failure, Call witness) {
    Duration deadline = setup.contract().visibility().lag();
    try (Execution execution = Execution.of(setup, failure.trimmed())) {
      execution.runSteps();
      Step.Invoke read = new Step.Invoke(Call.CLOSING, witness.client(), witness.operation());
      RepeatedReads reads = new RepeatedReads(setup, execution, List.of(read));
      if (isRight(reads, witness)) {
        boolean legal = Checker.allows(setup.contract(), execution.result().history());
        return legal ? Later.NEVER_WRONG : Later.RIGHT;
      }
      boolean righted = reads.until(() -> isRight(reads, witness), deadline, jump(setup), WAIT);
      return righted ? Later.RIGHT : Later.WRONG;
    }
  }

  /** Reads again. The answer must fit the writes, and also what the case's other reads showed. */
  private static boolean isRight(RepeatedReads reads, Call witness) {
    int before = reads.execution().result().history().calls().size();
    if (!reads.areFresh()) {
      return false;
    }
    History history = reads.execution().result().history();
    List<Call> latest = history.calls().subList(before, history.calls().size());
    Predicate<Call> other = call -> call.step() != witness.step() && call.step() != Call.CLOSING;
    return Checker.allows(
        reads.setup().contract(), history.keepingReads(other.or(latest::contains)));
  }
}
