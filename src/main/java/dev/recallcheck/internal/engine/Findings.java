package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Complexity;
import dev.recallcheck.internal.shrink.Failure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The distinct bugs of one search, and which further failures are worth shrinking. */
final class Findings {
  /** How often a failure is shrunk although its anomaly is reported, in case it is another bug. */
  private static final int MOST_SECOND_LOOKS = 6;

  private final List<Known> known = new ArrayList<>();
  private final Map<Anomaly, Integer> sightings = new EnumMap<>(Anomaly.class);
  private int secondLooks;

  private record Known(Failure failure, Discovery finding) {}

  /** What a failure needs: its kinds of write, its faults, a race, a clock move. */
  private static Set<Object> ingredients(Scenario scenario) {
    Set<Object> all = new HashSet<>(scenario.faults());
    scenario.operations().stream().map(Operation::kind).filter(Kind::writes).forEach(all::add);
    scenario.steps().stream()
        .filter(s -> s instanceof Step.Race || s instanceof Step.Advance)
        .forEach(s -> all.add(s.getClass()));
    return all;
  }

  private static boolean explains(Failure known, Failure other) {
    return known.anomaly() == other.anomaly()
        && ingredients(other.counted()).containsAll(ingredients(known.counted()));
  }

  /** Whether a reported bug could be the cause of this failure. */
  boolean explains(Failure failure) {
    return known.stream().anyMatch(k -> explains(k.failure(), failure));
  }

  boolean worthShrinking(Failure failure) {
    int seen = sightings.merge(failure.anomaly(), 1, Integer::sum);
    boolean reported = known.stream().anyMatch(k -> k.failure().anomaly() == failure.anomaly());
    if (seen == 1 && !reported) {
      return true;
    }
    boolean promising = !explains(failure) || seen == 8 || seen == 64;
    return promising && secondLooks++ < MOST_SECOND_LOOKS;
  }

  /** Keeps the simplest of the findings that may be one bug. */
  void add(Failure failure, Supplier<Discovery> finding) {
    Complexity complexity = Complexity.of(failure.counted());
    List<Known> twins =
        known.stream()
            .filter(k -> explains(k.failure(), failure) || explains(failure, k.failure()))
            .toList();
    if (twins.stream()
        .allMatch(
            k ->
                complexity.compareTo(Complexity.of(k.failure().counted())) < 0
                    && k.finding().file() == null)) {
      known.removeAll(twins);
      known.add(new Known(failure, finding.get()));
    }
  }

  /** Keeps a saved report that still fails. */
  void addSaved(Failure failure, Discovery finding) {
    known.add(new Known(failure, finding));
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
