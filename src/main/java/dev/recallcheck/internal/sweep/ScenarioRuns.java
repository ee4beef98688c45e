package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** The runs that count as one scenario of a search. They pause at each failure. */
public interface ScenarioRuns {
  /** What the first run does. */
  Scenario scenario();

  /** How many of the plan's small cases they stand for. */
  default int cases() {
    return 0;
  }

  /** Goes on until a run has failed or the time is over. Only the last can be a failed one. */
  List<JudgedRun> untilFailure(ScenarioRunner runner, BooleanSupplier inTime);

  default boolean hasMore() {
    return false;
  }

  /** A failure that has been seen, until runs have found all its cases. Any thread may ask. */
  default Optional<FailedRun> unreported() {
    return Optional.empty();
  }

  static ScenarioRuns of(Scenario scenario) {
    return new ScenarioRuns() {
      @Override
      public Scenario scenario() {
        return scenario;
      }

      @Override
      public List<JudgedRun> untilFailure(ScenarioRunner runner, BooleanSupplier inTime) {
        return runner.all(scenario, inTime);
      }
    };
  }
}
