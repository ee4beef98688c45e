package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Rig;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.ClosingReads;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs scenarios, closing reads included, and checks their histories. */
final class Trials {
  private static final int MOST_SCHEDULES = 14;
  private static final int MOST_DISCARDS = 3;

  private final Rig rig;
  private final boolean watched;

  Trials(Rig rig) {
    this(rig, false);
  }

  /** If {@code watched}, each run goes through the gate, and so has its requests. */
  Trials(Rig rig, boolean watched) {
    this.rig = rig;
    this.watched = watched;
  }

  /**
   * One run, or one for each schedule of an explored race. The last is the first to fail, if any
   * does.
   */
  List<Trial> all(Scenario scenario) {
    Explorer explorer = new Explorer(scenario);
    List<Trial> trials = new ArrayList<>();
    for (Optional<Scenario> next = explorer.next(); next.isPresent(); next = explorer.next()) {
      Trial trial = once(next.get());
      trials.add(trial);
      if (trial.failure().isPresent() || trials.size() == MOST_SCHEDULES) {
        break;
      }
      explorer.learn(trial.run());
    }
    return trials;
  }

  /** The deciding run of a scenario. One that is discarded is made again. */
  Trial run(Scenario scenario) {
    for (int attempt = 1; ; attempt++) {
      List<Trial> trials = all(scenario);
      Trial last = trials.get(trials.size() - 1);
      if (!last.discarded() || attempt == MOST_DISCARDS) {
        return last;
      }
    }
  }

  private Trial once(Scenario scenario) {
    Trial trial = judge(execute(scenario));
    if (trial.verdict() instanceof Verdict.Violation) {
      rig.server().requireSound();
    }
    return trial;
  }

  private Run execute(Scenario scenario) {
    try (Execution execution =
        watched ? Execution.watched(rig, scenario) : Execution.of(rig, scenario)) {
      execution.runSteps();
      List<Step.Invoke> closing = ClosingReads.of(scenario, rig.contract(), rig.profile());
      Duration deadline = rig.contract().visibility().deadline();
      if (deadline == null) {
        execution.runAlso(closing);
      } else {
        // Reads within the deadline prove little, so they go on until fresh, or past it.
        Duration margin = Duration.ofMillis(Lifetime.MARGIN_MILLIS + 50);
        Duration wait = rig.timing() == Timing.CLOCK ? margin : margin.plus(deadline);
        Settling.settles(rig, execution, closing, deadline, wait);
      }
      return execution.result();
    }
  }

  private Trial judge(Run run) {
    Verdict verdict = Checker.check(rig.contract(), run.history());
    if (run.openFailure() != null && !(verdict instanceof Verdict.Violation)) {
      String summary = "opening the layer failed: " + Show.visible(run.openFailure());
      verdict = new Verdict.Violation(Anomaly.ERROR, summary, null, "", false);
    }
    if (!rig.server().kind().emptied() && verdict instanceof Verdict.Violation violation) {
      verdict = leftover(run, violation).orElse(violation);
    }
    return new Trial(rig.contract(), run, verdict);
  }

  /** A token that this run never wrote was written by an earlier one, in another namespace. */
  private static Optional<Verdict.Violation> leftover(Run run, Verdict.Violation violation) {
    Call witness = violation.witness();
    Set<String> written =
        run.history().calls().stream()
            .flatMap(call -> call.operation().texts().stream())
            .map(Token::of)
            .collect(Collectors.toSet());
    return Stream.ofNullable(witness)
        .flatMap(call -> call.answer().texts().stream())
        .filter(text -> Token.isIn(text) && !written.contains(Token.of(text)))
        .findFirst()
        .map(
            text ->
                violation.renamed(
                    Anomaly.LEAK,
                    Show.quoted(Token.of(text))
                        + " was written by an earlier scenario, in another namespace"));
  }
}
