package dev.recallcheck.internal.search;

import static java.util.Comparator.comparing;

import dev.recallcheck.internal.evidence.Promise;
import java.util.HashMap;
import java.util.Map;

/** Scenarios that are aimed at the promises without a witness, a few times each. */
final class AimedScenarios implements Strategy {
  private static final int MOST_ATTEMPTS = 4;

  private final Map<String, Integer> attempts = new HashMap<>();

  @Override
  public boolean runNext(Search search) {
    Tally tally = search.tally;
    if (search.hasFindings()) {
      return false;
    }
    // Each promise has its first attempt before any has its second.
    Promise promise =
        tally.witnesses().wanted().stream().min(comparing(this::attempts)).orElse(null);
    if (promise == null || attempts(promise) == MOST_ATTEMPTS) {
      return false;
    }
    long repeats = tally.count(Tally.Counter.REPEATS);
    search.consider(search.workers.runNow(promise.scenario(search.terms, attempts(promise))));
    attempts.merge(promise.name(), 1, Integer::sum);
    if (tally.count(Tally.Counter.REPEATS) > repeats) {
      tally.witnesses().excuse(promise, "its scenario meets a known finding");
    }
    return true;
  }

  private int attempts(Promise promise) {
    return attempts.getOrDefault(promise.name(), 0);
  }
}
