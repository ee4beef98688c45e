package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Complexity;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.Ingredients;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The distinct bugs of one search, and which further failures are worth shrinking. */
final class Findings {
  /** How many failures may be shrunk in vain, only to turn out to be a bug that is reported. */
  private static final int MOST_REPEATS = 5;

  private static final int MOST_FINDINGS = 12;

  private final List<Known> known = new ArrayList<>();
  private final Map<Anomaly, Integer> sightings = new EnumMap<>(Anomaly.class);
  private int repeats;

  private record Known(Failure failure, Ingredients ingredients, Discovery finding) {
    boolean explains(Anomaly anomaly, Ingredients others) {
      return failure.anomaly() == anomaly && ingredients.areAllIn(others);
    }
  }

  /** Whether a reported bug could be the cause of this failure. */
  boolean explains(Failure failure) {
    Ingredients ingredients = new Ingredients(failure.counted());
    return known.stream().anyMatch(k -> k.explains(failure.anomaly(), ingredients));
  }

  /** The scenario without the odd values that reported bugs depend on. */
  Scenario pastKnown(Scenario scenario) {
    Scenario rest = scenario;
    for (Known each : known) {
      rest = each.ingredients().takenOutOf(rest);
    }
    return rest;
  }

  /** A failure that is explained gets a second look now and then, in case it is another bug. */
  boolean worthShrinking(Failure failure) {
    int seen = sightings.merge(failure.anomaly(), 1, Integer::sum);
    boolean promising = !explains(failure) || seen == 8 || seen == 64;
    return known.size() < MOST_FINDINGS && promising && (seen == 1 || repeats < MOST_REPEATS);
  }

  /** Keeps the simplest of the findings that may be one bug. A saved report always stays. */
  void add(Failure failure, Supplier<Discovery> finding) {
    Ingredients ingredients = new Ingredients(failure.counted());
    Complexity complexity = Complexity.of(failure.counted());
    List<Known> twins =
        known.stream()
            .filter(k -> k.failure().anomaly() == failure.anomaly())
            .filter(
                k -> k.ingredients().areAllIn(ingredients) || ingredients.areAllIn(k.ingredients()))
            .toList();
    repeats += twins.isEmpty() ? 0 : 1;
    if (twins.stream()
        .allMatch(
            k ->
                k.finding().file() == null
                    && complexity.compareTo(Complexity.of(k.failure().counted())) < 0)) {
      known.removeAll(twins);
      known.add(new Known(failure, ingredients, finding.get()));
    }
  }

  /** Notes a failure that turned out to be a reported bug. */
  void repeated() {
    repeats++;
  }

  /** Keeps a saved report that still fails. */
  void addSaved(Failure failure, Discovery finding) {
    known.add(new Known(failure, new Ingredients(failure.counted()), finding));
  }

  boolean isEmpty() {
    return known.isEmpty();
  }

  List<Discovery> simplestFirst() {
    return known.stream()
        .sorted(Comparator.comparing(k -> Complexity.of(k.failure().counted())))
        .map(Known::finding)
        .toList();
  }
}
