package dev.recallcheck.internal.judge;

import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Legality;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.ClosingReads;
import dev.recallcheck.internal.scenario.History;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Repeats reads, with waits between them, until they show the latest state. */
public record RepeatedReads(Setup setup, Execution execution, List<Step.Invoke> reads) {
  private static final long FIRST_PAUSE_MILLIS = 10;
  private static final Duration MARGIN = Duration.ofMillis(Lifetime.MARGIN_MILLIS + 50);

  /** Makes the reads that end a scenario. */
  public static void close(Setup setup, Execution execution, Scenario scenario) {
    Contract contract = setup.contract();
    List<Step.Invoke> closing = ClosingReads.of(scenario, contract, setup.profile());
    Duration deadline = contract.visibility().deadline();
    if (deadline == null) {
      execution.runAlso(closing);
      return;
    }
    // Reads within the deadline prove little, so they go on until fresh, or past it. But no later
    // read can mend a history that is illegal already.
    RepeatedReads reads = new RepeatedReads(setup, execution, closing);
    reads.until(() -> reads.areFresh() || reads.isIllegal(), deadline, Duration.ZERO, MARGIN);
  }

  private boolean isIllegal() {
    return Checker.legality(setup.contract(), execution.result().history()) == Legality.ILLEGAL;
  }

  /**
   * Lets the deadline pass, and returns whether it got done. It stops as soon as it is, so a layer
   * that keeps up costs no wait.
   *
   * @param jump how far past the deadline to move the clock, for a layer that follows it
   * @param wait how long to go on past the deadline in real time
   */
  public boolean until(BooleanSupplier done, Duration deadline, Duration jump, Duration wait) {
    long left = (setup.timing() == Timing.CLOCK ? wait : wait.plus(deadline)).toMillis();
    if (done.getAsBoolean()) {
      return true;
    }
    execution.advance(jump.plus(deadline));
    for (long pause = FIRST_PAUSE_MILLIS; left > 0 && !execution.broken(); pause *= 2) {
      UserThreads.sleep(Math.min(pause, left));
      left -= pause;
      if (done.getAsBoolean()) {
        return true;
      }
    }
    return false;
  }

  /** Makes the reads, and says whether they are linearizable with the writes. */
  public boolean areFresh() {
    int before = execution.result().history().calls().size();
    execution.runAlso(reads);
    History history = execution.result().history();
    List<Call> latest = history.calls().subList(before, history.calls().size());
    return !execution.broken()
        && Checker.allows(setup.contract().linearizable(), history.keepingReads(latest::contains));
  }
}
