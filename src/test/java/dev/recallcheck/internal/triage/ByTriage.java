package dev.recallcheck.internal.triage;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import java.nio.file.Path;
import java.time.Duration;

/** Takes a failing scenario that was written by hand to its saved finding, on Redis. */
final class ByTriage implements Triage.TimeLimit, Triage.Counts {
  private ByTriage() {}

  static ReportedFinding finding(Adapter.Factory<?> factory, Scenario scenario, Path reports) {
    try (Engine engine = Engines.onRedis(factory, null)) {
      return finding(engine, triage(engine, reports), scenario);
    }
  }

  static Triage triage(Engine engine, Path reports) {
    Reporter reporter = new Reporter(engine.setup(), true, "by-hand", reports, ReplayHint.JUNIT);
    return new Triage(engine.setup(), reporter, 1, new ByTriage(), new ByTriage());
  }

  static ReportedFinding finding(Engine engine, Triage triage, Scenario scenario) {
    triage.consider(failed(engine, scenario), 1);
    return triage.findings().get(0);
  }

  static FailedRun failed(Engine engine, Scenario scenario) {
    return new ScenarioRunner(engine.setup()).run(scenario).asFailed().orElseThrow();
  }

  @Override
  public boolean hasTime() {
    return true;
  }

  @Override
  public Duration left() {
    return Duration.ofDays(1);
  }

  @Override
  public void addRepeat(JudgedRun rest) {
    throw new AssertionError("no finding is in hand");
  }

  @Override
  public void addDropped(Run run) {
    throw new AssertionError("the failure did not come back");
  }
}
