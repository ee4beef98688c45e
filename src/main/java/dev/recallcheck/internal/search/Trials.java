package dev.recallcheck.internal.search;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Runs scenarios, closing reads included, and checks their histories. */
final class Trials {
  private static final int MOST_SCHEDULES = 14;
  private static final int MOST_RUNS = 3;

  private final Setup setup;
  private final boolean watched;

  Trials(Setup setup) {
    this(setup, false);
  }

  /** If {@code watched}, each run goes through the gate, and so has its requests. */
  Trials(Setup setup, boolean watched) {
    this.setup = setup;
    this.watched = watched;
  }

  /**
   * One run, or one for each schedule of an explored race. The last is the first to fail, if any
   * does.
   */
  List<Trial> all(Scenario scenario) {
    return all(scenario, () -> true);
  }

  /** The same, but further schedules are tried only while there is time. */
  List<Trial> all(Scenario scenario, BooleanSupplier inTime) {
    Explorer explorer = new Explorer(scenario);
    List<Trial> trials = new ArrayList<>();
    for (Optional<Scenario> next = explorer.next(); next.isPresent(); next = explorer.next()) {
      Trial trial = undisturbed(next.get());
      trials.add(trial);
      if (trial.failure().isPresent()
          || trials.size() == MOST_SCHEDULES
          || !inTime.getAsBoolean()) {
        break;
      }
      explorer.learn(trial.run());
    }
    return trials;
  }

  /** The deciding run of a scenario: one that failed, or else one that did not pass, if any. */
  Trial run(Scenario scenario) {
    List<Trial> trials = all(scenario);
    Trial last = trials.get(trials.size() - 1);
    return last.failure().isPresent()
        ? last
        : trials.stream().filter(trial -> !trial.passed()).findFirst().orElse(last);
  }

  /**
   * A run that is discarded is made again, by the schedule that it followed. A later run that
   * passes does not make up for a wrong answer, which may have needed chance.
   */
  private Trial undisturbed(Scenario scenario) {
    Trial trial = once(scenario);
    for (int runs = 1; runs < MOST_RUNS && trial.discarded(); runs++) {
      Trial again = once(trial.run().scenario());
      trial = trial.unexplained() && again.failure().isEmpty() ? trial : again;
    }
    return trial;
  }

  private Trial once(Scenario scenario) {
    Trial trial = judge(execute(scenario)).doubtingLateRejections();
    if (trial.verdict() instanceof Verdict.Violation) {
      setup.server().requireSound();
    }
    return trial.discarded() ? trial.behindErrors().orElse(trial) : trial;
  }

  private Run execute(Scenario scenario) {
    try (Execution execution =
        watched ? Execution.watched(setup, scenario) : Execution.of(setup, scenario)) {
      execution.runSteps();
      Settling.close(setup, execution, scenario);
      // Otherwise a run could end within the recovery, and excuse writes that never work again.
      List<Step.Invoke> again = execution.unrecovered();
      if (!again.isEmpty() && Checker.allows(setup.contract(), execution.result().history())) {
        execution.runAlso(again);
      }
      return execution.result();
    }
  }

  private Trial judge(Run run) {
    Verdict verdict = Checker.check(setup.contract(), run.history());
    if (run.openFailure() != null && !(verdict instanceof Verdict.Violation)) {
      String summary = "opening the layer failed: " + Show.visible(run.openFailure());
      verdict = new Verdict.Violation(Anomaly.ERROR, summary, null, "", false);
    }
    return new Trial(setup.contract(), run, Leftovers.judge(setup, run, verdict));
  }
}
