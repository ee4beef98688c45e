package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.generate.Payload;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.triage.Alternatives.OtherValues;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for one change to the contract that describes the layer. That it allows the minimal case is
 * not enough, since many values fit one case, and all but the layer's own only move the failure.
 */
final class ContractAdvice {
  private static final int SAMPLE_SIZE = 24;
  private static final Duration SAMPLE_TIME = Duration.ofSeconds(5);

  /** Clock moves are stretched by more than any slack that is offered. */
  private static final List<Integer> STRETCH_PERCENTS = List.of(100, 85, 115);

  /** A contract that allows the finding, and its new lines, with a comment on what they give up. */
  record Fit(@Nullable Contract contract, List<String> lines) {
    static final Fit NONE = new Fit(null, List.of());
  }

  private final Setup setup;
  private final MinimalCase found;
  private final Scenario scenario;
  private final ScenarioTerms terms;
  private @Nullable List<History> sample;

  private ContractAdvice(Setup setup, MinimalCase found) {
    this.setup = setup;
    this.found = found;
    this.scenario = found.run().scenario();
    boolean outage = !found.run().history().outages().isEmpty();
    this.terms =
        new ScenarioRunner(setup).terms(outage ? Set.of(Fault.RESTART, Fault.KILL) : Set.of());
  }

  static Fit allowing(Setup setup, MinimalCase found) {
    Call witness = found.violation().witness();
    return witness == null ? Fit.NONE : new ContractAdvice(setup, found).firstFit(witness);
  }

  private Fit firstFit(Call witness) {
    for (OtherValues key : new CandidateChanges(setup, found, witness).keys()) {
      for (String value : key.values()) {
        Setup other = with(key.name() + ": " + value).orElse(null);
        if (other != null && fits(key, other)) {
          String lines = key.name() + ": " + value + "  # " + key.cost();
          return new Fit(other.contract(), lines.lines().map(Show::visible).toList());
        }
      }
    }
    return Fit.NONE;
  }

  /** Reads the line as the user's own would be. Empty if that gives no contract to test here. */
  private Optional<Setup> with(String lines) {
    try {
      Contract changed = Contracts.with(setup.contract(), lines);
      return Optional.of(setup.withContract(changed));
    } catch (SetupException unfit) {
      return Optional.empty();
    }
  }

  private boolean fits(OtherValues key, Setup other) {
    Contract contract = other.contract();
    if (contract.equals(setup.contract())) {
      return false;
    }
    if (key.changesRun()) {
      // A case that fails only by chance may pass by chance.
      return found.replay().reproduced() == found.replay().replays() && passes(other);
    }
    return Checker.allows(contract, found.run().history())
        && passes(other)
        && (key.values().size() + key.rivals().size() == 1 || !isOutdone(key, contract));
  }

  /** A new run waits out deadlines, and keeps calls apart. */
  private boolean passes(Setup other) {
    return STRETCH_PERCENTS.stream()
        .map(percent -> scenario.steps().stream().map(step -> stretched(step, percent)).toList())
        .distinct()
        .allMatch(steps -> new ScenarioRunner(other).run(new Scenario(steps)).passed());
  }

  private static Step stretched(Step step, int percent) {
    return step instanceof Step.Advance advance
        ? new Step.Advance(Duration.ofMillis(advance.by().toMillis() * percent / 100))
        : step;
  }

  /**
   * Whether the layer does something that this contract forbids, and that another value of the same
   * key allows. Its other bugs say nothing either way, because no value allows them.
   */
  private boolean isOutdone(OtherValues key, Contract contract) {
    List<Contract> rivals = new ArrayList<>(List.of(setup.contract()));
    Stream.concat(
            key.values().stream().map(value -> key.name() + ": " + value), key.rivals().stream())
        .forEach(lines -> with(lines).map(Setup::contract).ifPresent(rivals::add));
    return sample().stream()
        .filter(history -> !Checker.allows(contract, history))
        .anyMatch(history -> rivals.stream().anyMatch(rival -> Checker.allows(rival, history)));
  }

  private List<History> sample() {
    if (sample == null) {
      long deadline = System.nanoTime() + SAMPLE_TIME.toNanos();
      sample =
          Stream.concat(
                  Stream.of(longItems()),
                  IntStream.range(0, 4 * SAMPLE_SIZE)
                      .mapToObj(index -> Generator.scenario(terms, 0, index)))
              .filter(drawn -> drawn.races().isEmpty() && isLike(drawn))
              .limit(SAMPLE_SIZE)
              .takeWhile(drawn -> System.nanoTime() - deadline < 0)
              .map(new ScenarioRunner(setup)::run)
              .filter(judged -> !judged.discarded())
              .map(judged -> judged.run().history())
              .toList();
    }
    return sample;
  }

  /** Only long items tell a limit on their number from a budget, and show the least that stays. */
  private Scenario longItems() {
    CaseDraft draft = new CaseDraft(terms, CaseDraft.ALONE);
    return draft
        .add(
            draft.bulk(
                draft.write(draft.alice(), new Payload("%s" + " word".repeat(2000), null)), 30))
        .scenario();
  }

  /** Only a scenario with a clock move or a fault can tell the values of their keys apart. */
  private boolean isLike(Scenario drawn) {
    return drawn.movesClock() == scenario.movesClock()
        && drawn.faults().isEmpty() == terms.faults().isEmpty();
  }
}
