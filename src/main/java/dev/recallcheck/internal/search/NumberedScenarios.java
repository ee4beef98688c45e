package dev.recallcheck.internal.search;

import dev.recallcheck.internal.scenario.Scenario;
import java.util.function.IntFunction;

/**
 * Scenarios that follow from their numbers alone, so that workers and shards can share them out.
 * They take the numbers from where the strategy before them has stopped.
 *
 * @param end the first number that is not theirs
 */
record NumberedScenarios(IntFunction<Scenario> scenario, int end) implements Strategy {

  @Override
  public boolean runNext(Search search) {
    return search.consider(search.workers.next(this));
  }
}
