package dev.recallcheck.internal.search;

import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.function.IntFunction;

/**
 * Scenarios that follow from their numbers alone, so that workers and shards can share them out.
 * They take the numbers from where the strategy before them has stopped.
 *
 * @param end the first number that is not theirs
 */
record NumberedScenarios(IntFunction<Scenario> scenario, int end) implements Strategy {
  /** The random search, which never runs out. */
  static NumberedScenarios random(Terms terms, long seed) {
    return new NumberedScenarios(
        number -> Promises.scenario(terms, seed, number), Integer.MAX_VALUE);
  }

  @Override
  public boolean runNext(Search search) {
    return search.runNextOf(this);
  }
}
