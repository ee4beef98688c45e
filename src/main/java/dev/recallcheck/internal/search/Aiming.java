package dev.recallcheck.internal.search;

import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Gives scenarios that are aimed at the promises without a witness, a few times each. */
final class Aiming {
  private static final int MOST_ATTEMPTS = 4;

  private final Witnesses witnesses;
  private final Map<String, Integer> attempts = new HashMap<>();

  /** A scenario, and what it is to witness. */
  record Aimed(Promise promise, Scenario scenario) {}

  Aiming(Witnesses witnesses) {
    this.witnesses = witnesses;
  }

  /** Each promise has its first attempt before any has its second. Empty when none is left. */
  Optional<Aimed> next(Terms terms) {
    return witnesses.wanted().stream()
        .min(Comparator.comparingInt(this::attempts))
        .filter(promise -> attempts(promise) < MOST_ATTEMPTS)
        .map(
            promise -> {
              int attempt = attempts.merge(promise.name(), 1, Integer::sum) - 1;
              return new Aimed(promise, promise.scenario(terms, attempt));
            });
  }

  private int attempts(Promise promise) {
    return attempts.getOrDefault(promise.name(), 0);
  }
}
