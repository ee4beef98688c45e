package dev.recallcheck.internal.search;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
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
final class Relaxations {
  private static final int SAMPLE_SIZE = 24;
  private static final Duration SAMPLE_TIME = Duration.ofSeconds(5);

  /** Clock moves are stretched by more than any slack that is offered. */
  private static final List<Integer> STRETCH_PERCENTS = List.of(100, 85, 115);

  private final Setup setup;
  private final Investigator.Case found;
  private final Scenario scenario;
  private final Terms terms;
  private @Nullable List<History> sample;

  private Relaxations(Engine engine, Investigator.Case found) {
    this.setup = engine.setup();
    this.found = found;
    this.scenario = found.trial().run().scenario();
    boolean outage = !found.trial().run().history().outages().isEmpty();
    this.terms = engine.terms(outage ? Set.of(Fault.RESTART, Fault.KILL) : Set.of());
  }

  /** The YAML lines that would allow the finding, with a comment on what they give up. */
  static Optional<String> allowing(Engine engine, Investigator.Case found) {
    Call witness = found.violation().witness();
    Relaxations relaxations = new Relaxations(engine, found);
    return Stream.ofNullable(witness)
        .flatMap(call -> new OtherContracts(engine.setup(), found, call).keys().stream())
        .flatMap(key -> relaxations.fitting(key).stream())
        .findFirst();
  }

  private Optional<String> fitting(OtherContracts.Key key) {
    return key.values().stream()
        .filter(value -> with(key, value).filter(other -> fits(key, other)).isPresent())
        .findFirst()
        .map(value -> key.name() + ": " + value + "  # " + key.cost());
  }

  /** Empty if that is no contract, or one that cannot be tested on this layer. */
  private Optional<Setup> with(OtherContracts.Key key, String value) {
    try {
      return Optional.of(
          setup.withContract(Contracts.with(setup.contract(), key.name() + ": " + value)));
    } catch (SetupException unfit) {
      return Optional.empty();
    }
  }

  private boolean fits(OtherContracts.Key key, Setup other) {
    Contract contract = other.contract();
    if (contract.equals(setup.contract())) {
      return false;
    }
    if (key.changesRun()) {
      // A case that fails only by chance may pass by chance.
      return found.replay().reproduced() == found.replay().replays() && passes(other);
    }
    return Checker.allows(contract, found.trial().run().history())
        && passes(other)
        && (key.values().size() == 1 || !isOutdone(key, contract));
  }

  /** A new run waits out deadlines, and keeps calls apart. */
  private boolean passes(Setup other) {
    return STRETCH_PERCENTS.stream()
        .map(percent -> scenario.steps().stream().map(step -> stretched(step, percent)).toList())
        .distinct()
        .allMatch(steps -> new Trials(other).run(new Scenario(steps)).passed());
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
  private boolean isOutdone(OtherContracts.Key key, Contract contract) {
    List<Contract> rivals =
        Stream.concat(Stream.of(setup), key.values().stream().flatMap(v -> with(key, v).stream()))
            .map(Setup::contract)
            .toList();
    return sample().stream()
        .filter(history -> !Checker.allows(contract, history))
        .anyMatch(history -> rivals.stream().anyMatch(rival -> Checker.allows(rival, history)));
  }

  private List<History> sample() {
    if (sample == null) {
      long deadline = System.nanoTime() + SAMPLE_TIME.toNanos();
      sample =
          IntStream.range(0, 4 * SAMPLE_SIZE)
              .mapToObj(index -> Generator.scenario(terms, 0, index))
              .filter(drawn -> drawn.races().isEmpty() && isLike(drawn))
              .limit(SAMPLE_SIZE)
              .takeWhile(drawn -> System.nanoTime() - deadline < 0)
              .map(new Trials(setup)::run)
              .filter(trial -> !trial.discarded())
              .map(trial -> trial.run().history())
              .toList();
    }
    return sample;
  }

  /** Only a scenario with a clock move or a fault can tell the values of their keys apart. */
  private boolean isLike(Scenario drawn) {
    return drawn.movesClock() == scenario.movesClock()
        && drawn.faults().isEmpty() == terms.faults().isEmpty();
  }
}
