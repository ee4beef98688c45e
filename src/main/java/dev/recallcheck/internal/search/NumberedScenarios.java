package dev.recallcheck.internal.search;

import dev.recallcheck.internal.sweep.ScenarioRuns;
import java.util.function.IntFunction;

/**
 * Scenarios that follow from their numbers alone, so that workers and shards can share them out.
 * They take the numbers from where the strategy before them has stopped.
 *
 * @param end the first number that is not theirs
 */
record NumberedScenarios(IntFunction<ScenarioRuns> runs, int end) implements Strategy {
  @Override
  public boolean runNext(Search search) {
    return search.consider(search.workers.next(this));
  }
}
