package dev.recallcheck.internal.scenario;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.model.OperationType;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a layer offers, and what one fixed probe run showed of it.
 *
 * @param operations the plainest first
 * @param separators what stood between two ids in its requests
 * @param ownWords the words in its requests that no call gave it, and that it may have reserved
 * @param requests how many requests each type of operation made
 */
public record Profile(
    Set<OperationType> operations,
    Set<Feature> features,
    List<String> separators,
    List<String> ownWords,
    Map<OperationType, Integer> requests) {

  public Profile {
    operations = new LinkedHashSet<>(operations.stream().sorted(OperationType.ORDER).toList());
  }

  /** A layer that has not been probed. */
  public Profile(Collection<OperationType> operations, Set<Feature> features) {
    this(Set.copyOf(operations), features, List.of(), List.of(), Map.of());
  }

  public boolean offers(OperationType type) {
    return operations.contains(type);
  }

  /** The plainest such operation that it offers. */
  public Optional<OperationType> offering(Predicate<OperationType> wanted) {
    return operations.stream().filter(wanted).findFirst();
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }
}
