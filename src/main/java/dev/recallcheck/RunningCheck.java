package dev.recallcheck;

import dev.recallcheck.internal.engine.Engine;
import dev.recallcheck.internal.engine.Replay;
import dev.recallcheck.internal.engine.Status;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.scenario.Fault;
import java.util.Set;

/**
 * A layer on a running server, from {@link Check#open}. It runs the scenarios of {@link
 * RecallArbitraries} one at a time. Close it to stop the server.
 */
public final class RunningCheck implements AutoCloseable {
  private final Engine engine;
  private final Set<Fault> faults;

  RunningCheck(Engine engine, Set<Fault> faults) {
    this.engine = engine;
    this.faults = faults;
  }

  Terms terms() {
    return engine.terms(faults);
  }

  /** Runs the scenario once, and throws {@link AssertionError} if the layer breaks its contract. */
  public synchronized void assertHolds(Scenario scenario) {
    Replay replay = engine.replay(scenario.data, 1);
    if (replay.status() == Status.FAIL) {
      Check.fail(replay.text());
    }
  }

  @Override
  public void close() {
    engine.close();
  }
}
