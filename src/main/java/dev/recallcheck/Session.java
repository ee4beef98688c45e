package dev.recallcheck;

import dev.recallcheck.internal.engine.Engine;
import dev.recallcheck.internal.engine.Replay;
import dev.recallcheck.internal.engine.Status;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.scenario.Fault;
import java.nio.file.Path;
import java.util.Set;
import org.assertj.core.api.Assertions;

/** A layer on a running server, for single scenarios and reports. Close it to stop the server. */
public final class Session implements AutoCloseable {
  private final Engine engine;
  private final Set<Fault> faults;

  Session(Engine engine, Set<Fault> faults) {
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
      fail(replay.text());
    }
  }

  /** Replays a shrink report, and throws {@link AssertionError} while its bug is there. */
  public synchronized void assertFixed(Path report) {
    Report loaded = Reports.load(report);
    Replay replay = engine.replay(loaded.scenario(), loaded.replaysNeeded());
    if (replay.status() != Status.PASS) {
      fail(replay.text());
    }
  }

  static void fail(String text) {
    Assertions.fail("%nExpecting the memory to keep its contract, but:%n%n%s", text);
  }

  @Override
  public void close() {
    engine.close();
  }
}
