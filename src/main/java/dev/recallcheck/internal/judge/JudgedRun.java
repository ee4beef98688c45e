package dev.recallcheck.internal.judge;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.History;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Failure;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A run, and the verdict on it under a contract. */
public record JudgedRun(Contract contract, Run run, Verdict verdict) {
  public static JudgedRun of(Contract contract, Run run) {
    return new JudgedRun(contract, run, Checker.check(contract, run.history()));
  }

  /** Whether RecallCheck itself may have caused what was seen, so that it proves nothing. */
  public boolean discarded() {
    if (run.invalid()) {
      return true;
    }
    if (!(verdict instanceof Verdict.Violation violation)) {
      return run.tripped();
    }
    // A request that lands after its client gave up on it can undo a write, but leaks nothing.
    return run.tripped()
        ? violation.anomaly() != Anomaly.LEAK
        : run.slow() && violation.anomaly().isErrorOrHang() && raced(violation.witness());
  }

  /** Only in a gated race does a call wait for a parked request, its own or another's. */
  private boolean raced(@Nullable Call call) {
    return call != null
        && run.scenario().races().stream()
            .filter(race -> race.mode() != Step.Mode.FREE)
            .flatMap(race -> race.invokes().stream())
            .anyMatch(invoke -> invoke.id() == call.step());
  }

  /**
   * After a long park, a racing call that had sent requests and then seemed to refuse its input may
   * have failed of the delay. If the run is illegal, such a call is judged as an error.
   */
  JudgedRun doubtingLateRejections() {
    Predicate<Call> late =
        call ->
            call.outcome() instanceof Outcome.Rejected
                && raced(call)
                && run.requests().stream().anyMatch(request -> request.step() == call.step());
    Outcome error = new Outcome.Threw("(it refused its input after a long wait)");
    return run.slow() && verdict instanceof Verdict.Violation
        ? judgedAnew(late, call -> call.ending(error, call.end())).orElse(this)
        : this;
  }

  /** Whether it was discarded although an answer was wrong. Then its check may not pass. */
  public boolean unexplained() {
    return discarded() && !run.invalid() && answeredWrongly();
  }

  private boolean answeredWrongly() {
    return verdict instanceof Verdict.Violation violation && !violation.anomaly().isErrorOrHang();
  }

  /**
   * The same run with its errors and hangs excused, if an answer is wrong even so. A verdict names
   * only the first illegal call, so whoever sets an error aside must look behind it.
   */
  public Optional<JudgedRun> behindErrors() {
    return judgedAnew(Call::threwOrHung, JudgedRun::excused).filter(JudgedRun::answeredWrongly);
  }

  /** The run with the chosen calls changed; empty if there are none. */
  private Optional<JudgedRun> judgedAnew(Predicate<Call> chosen, UnaryOperator<Call> change) {
    if (run.history().calls().stream().noneMatch(chosen)) {
      return Optional.empty();
    }
    History changed = run.history().map(call -> chosen.test(call) ? change.apply(call) : call);
    return Optional.of(of(contract, run.with(changed)));
  }

  private static Call excused(Call call) {
    String message = call.outcome() instanceof Outcome.Threw threw ? threw.message() : "no answer";
    return call.ending(new Outcome.Unknown(message), call.end().never());
  }

  public Optional<Failure> failure() {
    return verdict instanceof Verdict.Violation violation && !discarded()
        ? Optional.of(new Failure(run.scenario(), violation))
        : Optional.empty();
  }

  public Optional<FailedRun> asFailed() {
    return failure().map(failure -> new FailedRun(this, failure));
  }

  public boolean passed() {
    return verdict instanceof Verdict.Legal && !discarded();
  }
}
