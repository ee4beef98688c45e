package dev.recallcheck;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.PropertyRuns;
import dev.recallcheck.internal.search.Summary;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/**
 * A layer on a running server, from {@link Check#open}. It runs the scenarios of {@link
 * RecallArbitraries} one at a time. Close it to stop the server.
 */
public final class RunningCheck implements AutoCloseable {
  private final Supplier<Engine> starter;
  private final Set<Fault> faults;
  private @Nullable PropertyRuns runs;

  RunningCheck(Supplier<Engine> starter, Set<Fault> faults) {
    this.starter = starter;
    this.faults = faults;
  }

  /** Starts the server and probes the layer, unless that has been done. */
  synchronized PropertyRuns start() {
    if (runs == null) {
      runs = new PropertyRuns(starter.get(), faults);
    }
    return runs;
  }

  /**
   * Runs the scenario once, and throws {@link AssertionError} if the layer breaks its contract. If
   * the run proves nothing either way, it is aborted as a failed assumption is, so that jqwik does
   * not count it as a check.
   */
  public synchronized void assertHolds(Scenario scenario) {
    Replay replay = start().run(scenario.data);
    if (replay.status() == Status.FAIL) {
      CheckSetup.fail(replay.text());
    } else if (replay.status() == Status.INCONCLUSIVE) {
      throw new TestAbortedException(replay.text());
    }
  }

  /**
   * Stops the server, and prints what the scenarios exercised. It throws {@link AssertionError} if
   * none of them failed, and yet they checked too little to call it a pass.
   */
  @Override
  public synchronized void close() {
    if (runs != null) {
      runs.finish().ifPresent(RunningCheck::conclude);
    }
  }

  private static void conclude(Summary summary) {
    String scenarios = Show.count(summary.tally().scenarios(), "scenario");
    String text =
        scenarios + " on " + summary.server() + "\n" + String.join("\n", summary.coverage()) + "\n";
    summary
        .tally()
        .doubt()
        .ifPresent(doubt -> CheckSetup.fail("inconclusive (" + doubt + "): " + text));
    System.out.print(text);
  }
}
