package dev.recallcheck.internal.judge;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Separation;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Runs scenarios, closing reads included, and judges the runs.
 *
 * @param watched whether each run goes through the gate, and so has its requests
 */
public record ScenarioRunner(Setup setup, boolean watched) {
  private static final int MOST_SCHEDULES = 14;
  private static final int MOST_RUNS = 3;
  private static final Duration LONGEST_SLEEP = Duration.ofMinutes(1);

  public ScenarioRunner(Setup setup) {
    this(setup, false);
  }

  /** What scenarios are drawn from, given the faults that the user chose. */
  public ScenarioTerms terms(Set<Fault> chosen) {
    Set<Fault> faults = setup.faults();
    faults.retainAll(chosen);
    ScenarioTerms.ClockMoves clock =
        switch (setup.timing()) {
          case CLOCK, SERVER -> ScenarioTerms.ClockMoves.FREE;
          case WAIT -> ScenarioTerms.ClockMoves.WAITED;
          case NONE -> ScenarioTerms.ClockMoves.IMPOSSIBLE;
        };

    boolean processEach = setup.traits().child() && !setup.shared();
    List<String> stoppable =
        setup.server().type().several()
            ? setup.server().stoppable(null).stream().map(setup.server()::label).toList()
            : List.of();
    return new ScenarioTerms(
        setup.contract(),
        setup.profile(),
        faults,
        clock,
        setup.gated(),
        setup.seesRequests(),
        processEach,
        stoppable);
  }

  /**
   * A scenario from elsewhere, as this layer can run it. An upgrade that the contract has stopped
   * promising is left out, and anything else must be possible.
   */
  public Scenario runnable(Scenario scenario) {
    for (Operation operation : scenario.operations()) {
      if (!setup.profile().offers(operation.type())) {
        throw new SetupException(
            "the scenario calls " + operation.show() + ", which the layer does not offer");
      }
    }
    List<Step> steps = new ArrayList<>();
    for (Step step : scenario.steps()) {
      if (step instanceof Step.Advance advance
          && setup.timing() == Timing.WAIT
          && advance.by().compareTo(LONGEST_SLEEP) > 0) {
        throw new SetupException(
            "the scenario moves the clock by %s, which this layer would have to wait out"
                .formatted(Show.duration(advance.by())));
      }
      if (step instanceof Step.Disrupt disrupt
          && disrupt.fault().stopsServer()
          && setup.server().stoppable(disrupt.server()).isEmpty()) {
        throw new SetupException(
            "the scenario needs a %s of %s, which is never done to one given by URL"
                .formatted(
                    Words.of(disrupt.fault()),
                    disrupt.server() == null ? "the server" : "the server " + disrupt.server()));
      }
      if (!(step instanceof Step.Disrupt disrupt) || setup.faults().contains(disrupt.fault())) {
        steps.add(step);
      }
    }
    return new Scenario(steps);
  }

  /** One run, or one for each schedule of an explored race, up to the first that fails. */
  public List<JudgedRun> all(Scenario scenario) {
    return all(scenario, () -> true);
  }

  /** The same, but further schedules are tried only while there is time. */
  public List<JudgedRun> all(Scenario scenario, BooleanSupplier inTime) {
    Explorer explorer = Explorer.of(scenario);
    List<JudgedRun> runs = new ArrayList<>();
    for (Optional<Scenario> next = explorer.next(); next.isPresent(); next = explorer.next()) {
      JudgedRun judged = undisturbed(next.get());
      runs.add(judged);
      if (judged.failure().isPresent() || runs.size() == MOST_SCHEDULES || !inTime.getAsBoolean()) {
        break;
      }
      explorer.learn(judged.run());
    }
    return runs;
  }

  /** The deciding run of a scenario: one that failed, or else one that did not pass, if any. */
  public JudgedRun run(Scenario scenario) {
    List<JudgedRun> runs = all(scenario);
    JudgedRun last = runs.get(runs.size() - 1);
    return last.failure().isPresent()
        ? last
        : runs.stream().filter(run -> !run.passed()).findFirst().orElse(last);
  }

  /** Runs a scenario so many times. {@code counts} says which failures show the bug in question. */
  public Replay repeat(Scenario scenario, int times, Predicate<FailedRun> counts) {
    return IntStream.range(0, times)
        .mapToObj(i -> Replay.of(run(scenario), counts))
        .reduce(Replay.NONE, Replay::plus);
  }

  /** Replays a scenario for a user: {@code least} times, and up to {@code most} until it fails. */
  public Replay replay(Scenario scenario, int least, int most, Predicate<FailedRun> counts) {
    // The first failure is the one that is shown, and a cause shows only in its requests.
    Replay replay = Replay.of(new ScenarioRunner(setup, most > 1).run(scenario), counts);
    while (replay.replays() < (replay.failed() == null ? most : least)) {
      replay = replay.plus(Replay.of(run(scenario), counts));
    }
    return replay;
  }

  /**
   * A run that is discarded is made again, by the schedule that it followed. A later run that
   * passes does not make up for a wrong answer, which may have needed chance.
   */
  private JudgedRun undisturbed(Scenario scenario) {
    JudgedRun judged = once(scenario);
    for (int runs = 1; runs < MOST_RUNS && judged.discarded(); runs++) {
      JudgedRun again = once(judged.run().scenario());
      judged = judged.unexplained() && again.failure().isEmpty() ? judged : again;
    }
    return judged;
  }

  private JudgedRun once(Scenario scenario) {
    Run run = execute(scenario);
    JudgedRun judged = new JudgedRun(setup.contract(), run, verdict(run)).doubtingLateRejections();
    if (judged.verdict() instanceof Verdict.Violation) {
      setup.server().requireSound();
    }
    return judged.discarded() ? judged.behindErrors().orElse(judged) : judged;
  }

  private Run execute(Scenario scenario) {
    try (Execution execution =
        watched ? Execution.watched(setup, scenario) : Execution.of(setup, scenario)) {
      execution.runSteps();
      RepeatedReads.close(setup, execution, scenario);
      // Otherwise a run could end within the recovery, and excuse writes that never work again.
      List<Step.Invoke> again = execution.unrecovered();
      if (!again.isEmpty() && Checker.allows(setup.contract(), execution.result().history())) {
        execution.runAlso(again);
      }
      return execution.result();
    }
  }

  private Verdict verdict(Run run) {
    Verdict verdict = Checker.check(setup.contract(), run.history());
    if (verdict instanceof Verdict.Violation violation) {
      return withOldData(run, violation);
    }
    String unopened = run.openFailure();
    return unopened == null
        ? verdict
        : new Verdict.Violation(null, List.of(Fact.Type.NOT_OPENED.of(unopened)), "");
  }

  /** Recognises an answer with data that an earlier scenario wrote. */
  private Verdict withOldData(Run run, Verdict.Violation violation) {
    Call witness = violation.witness();
    if (witness == null || run.invalid()) {
      return violation;
    }
    Set<String> old = new LinkedHashSet<>();
    witness.answer().texts().stream().filter(Token::isIn).map(Token::of).forEach(old::add);
    for (Call call : run.history().calls()) {
      call.operation().texts().forEach(text -> old.remove(Token.of(text)));
    }
    if (old.isEmpty()) {
      return violation;
    }
    // The token may also be the layer's own invention, so a new run must show old data too.
    Separation.requireNothingLeft(setup, witness.operation());
    Fact leftOver = Fact.Type.LEFT_OVER.of(old.iterator().next());
    return setup.server().type().emptied() ? violation : violation.with(leftOver);
  }
}
