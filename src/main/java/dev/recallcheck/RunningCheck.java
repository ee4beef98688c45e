package dev.recallcheck;

import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.PropertyRuns;
import dev.recallcheck.internal.search.Replay;
import dev.recallcheck.internal.search.Status;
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
  private @Nullable Started started;

  private record Started(Engine engine, PropertyRuns runs) {}

  RunningCheck(Supplier<Engine> starter, Set<Fault> faults) {
    this.starter = starter;
    this.faults = faults;
  }

  /** Starts the server and probes the layer, unless that has been done. */
  synchronized PropertyRuns start() {
    if (started == null) {
      Engine engine = starter.get();
      started = new Started(engine, new PropertyRuns(engine, faults));
    }
    return started.runs();
  }

  Terms terms() {
    return start().terms();
  }

  /**
   * Runs the scenario once, and throws {@link AssertionError} if the layer breaks its contract. If
   * the run proves nothing either way, it is aborted as a failed assumption is, so that jqwik does
   * not count it as a check.
   */
  public synchronized void assertHolds(Scenario scenario) {
    Replay replay = start().run(scenario.data);
    if (replay.status() == Status.FAIL) {
      Check.fail(replay.text());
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
    Started ending = started;
    if (ending != null) {
      String coverage = ending.runs().coverage();
      ending.engine().close();
      ending
          .runs()
          .doubt()
          .ifPresent(doubt -> Check.fail("inconclusive (" + doubt + "): " + coverage));
      System.out.print(coverage);
    }
  }
}
