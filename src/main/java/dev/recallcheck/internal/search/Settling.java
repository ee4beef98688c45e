package dev.recallcheck.internal.search;

import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Legality;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.ClosingReads;
import dev.recallcheck.internal.scenario.History;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Repeats reads, with waits between them, until they show the latest state. */
final class Settling {
  private static final long FIRST_PAUSE_MILLIS = 10;

  private Settling() {}

  /** Makes the reads that end a scenario. */
  static void close(Setup setup, Execution execution, Scenario scenario) {
    List<Step.Invoke> closing = ClosingReads.of(scenario, setup.contract(), setup.profile());
    Duration deadline = setup.contract().visibility().deadline();
    if (deadline == null) {
      execution.runAlso(closing);
    } else {
      // Reads within the deadline prove little, so they go on until fresh, or past it.
      Duration margin = Duration.ofMillis(Lifetime.MARGIN_MILLIS + 50);
      Duration wait = setup.timing() == Timing.CLOCK ? margin : margin.plus(deadline);
      // No later read can mend a history that is illegal already.
      BooleanSupplier decided =
          () ->
              Checker.legality(setup.contract(), execution.result().history()) == Legality.ILLEGAL;
      settles(
          execution,
          () -> fresh(setup, execution, closing) || decided.getAsBoolean(),
          deadline,
          wait);
    }
  }

  /**
   * Makes the reads at least once. It stops as soon as they are fresh, so a layer that keeps up
   * costs no wait.
   *
   * @param jump how far to move the clock, for a layer that follows it
   * @param wait how long to go on in real time
   * @return whether they became fresh
   */
  static boolean settles(
      Setup setup, Execution execution, List<Step.Invoke> reads, Duration jump, Duration wait) {
    return settles(execution, () -> fresh(setup, execution, reads), jump, wait);
  }

  private static boolean settles(
      Execution execution, BooleanSupplier done, Duration jump, Duration wait) {
    if (done.getAsBoolean()) {
      return true;
    }
    execution.advance(jump);
    long waited = 0;
    for (long pause = FIRST_PAUSE_MILLIS;
        waited < wait.toMillis() && !execution.broken();
        pause *= 2) {
      long nap = Math.min(pause, wait.toMillis() - waited);
      execution.sleep(nap);
      waited += nap;
      if (done.getAsBoolean()) {
        return true;
      }
    }
    return false;
  }

  /** Whether the reads, made now, are linearizable with the writes. */
  private static boolean fresh(Setup setup, Execution execution, List<Step.Invoke> reads) {
    int before = execution.result().history().calls().size();
    execution.runAlso(reads);
    History history = execution.result().history();
    List<Call> judged = new ArrayList<>();
    for (int i = 0; i < history.calls().size(); i++) {
      Call call = history.calls().get(i);
      // An earlier read may have been stale, but may still have refreshed a time to live.
      boolean counts = i >= before || call.type().writes();
      judged.add(counts ? call : call.ending(new Outcome.Unknown("set aside"), call.end()));
    }
    return !execution.broken()
        && Checker.allows(setup.contract().linearizable(), history.withCalls(judged));
  }
}
