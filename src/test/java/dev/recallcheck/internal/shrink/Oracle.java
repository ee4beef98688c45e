package dev.recallcheck.internal.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A rule on a scenario's data in the place of a layer, and the runs that a shrink asks of it. */
final class Oracle {
  /** What a case of a few steps may cost where nearly every candidate passes. */
  private static final int MOST_RUNS = 60;

  final List<Scenario> runs = new ArrayList<>();
  Contract contract = Contracts.defaults(Operations.CONVERSATION);
  Profile profile = Cases.OFFERS_ALL;
  Anomaly anomaly = Anomaly.LOST_WRITE;
  Call witness;

  Scenario shrink(Scenario start, Predicate<Scenario> fails) {
    runs.clear();
    Function<Scenario, Optional<Failure>> trial =
        scenario -> {
          runs.add(scenario);
          return Optional.of(Cases.failure(scenario, anomaly, "", witness))
              .filter(any -> fails.test(scenario));
        };
    return new Shrinker(new Simplifications(contract, profile), trial, any -> false, () -> false)
        .shrink(Cases.failure(start, anomaly, "", witness))
        .scenario();
  }

  /** Nothing fails but the start and the minimum, so that one change has to lead there. */
  void assertReaches(Scenario start, Step... minimum) {
    assertThat(shrink(start, Cases.scenario(minimum)::equals)).isEqualTo(Cases.scenario(minimum));
    assertThat(runs).hasSizeLessThanOrEqualTo(MOST_RUNS);
  }

  void assertReaches(Step start, Step... minimum) {
    assertReaches(Cases.scenario(start), minimum);
  }

  /** All that is tried on a case which no change leaves failing. */
  List<Scenario> triedOn(Step... steps) {
    assertThat(shrink(Cases.scenario(steps), any -> false)).isEqualTo(Cases.scenario(steps));
    return List.copyOf(runs);
  }
}
