package dev.recallcheck.internal.search;

import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The scenarios that a user's own property runs one at a time, judged as those of a search are. */
public final class PropertyRuns {
  private final Engine engine;
  private final Set<Fault> faults;
  private final Tally tally;
  private boolean failed;

  public PropertyRuns(Engine engine, Set<Fault> faults) {
    this.engine = engine;
    this.faults = faults;
    this.tally = new Tally(Promises.of(terms()));
  }

  public ScenarioTerms terms() {
    return engine.terms(faults);
  }

  public Replay run(Scenario scenario) {
    ScenarioRunner runner = new ScenarioRunner(engine.setup());
    JudgedRun deciding = runner.run(runner.runnable(scenario));
    tally.add(scenario, List.of(deciding));
    tally.addLapse(deciding.run());
    failed |= deciding.failure().isPresent();
    return Replay.of(deciding, any -> true);
  }

  public Map<String, Integer> evidence() {
    return tally.witnesses().counts();
  }

  /** Closes the engine, and sums the scenarios up, unless one has failed or none has run. */
  public Optional<Summary> finish() {
    try (engine) {
      String server = engine.setup().server().description();
      List<String> gaps = NotExercised.of(engine.setup(), terms(), faults);
      Summary summary =
          new Summary("", 0, null, server, Duration.ZERO, tally, gaps, List.of(), List.of());
      return failed || tally.scenarios() == 0 ? Optional.empty() : Optional.of(summary);
    }
  }
}
