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
import org.jspecify.annotations.Nullable;

/**
 * What a layer offers, and what one fixed probe run showed of it.
 *
 * @param operations the plainest first
 * @param separators what stood between two ids in its requests
 * @param ownWords the words in its requests that no call gave it, and that it may have reserved
 * @param requests how many requests each type of operation made
 * @param overflow null unless the contract lets the layer forget, and it was seen to
 */
public record Profile(
    Set<OperationType> operations,
    Set<Feature> features,
    List<String> separators,
    List<String> ownWords,
    Map<OperationType, Integer> requests,
    @Nullable Overflow overflow) {
  /** Of a layer about which nothing is known. */
  public static final Profile NONE = new Profile(Set.of(), Set.of());

  /**
   * A write that takes a layer past its budget.
   *
   * @param text the pattern of each item's text, in which {@code %s} stands for its token
   */
  public record Overflow(int count, String text) {}

  public Profile {
    operations = new LinkedHashSet<>(operations.stream().sorted(OperationType.ORDER).toList());
  }

  /** A layer that has not been probed. */
  public Profile(Collection<OperationType> operations, Set<Feature> features) {
    this(Set.copyOf(operations), features, List.of(), List.of(), Map.of(), null);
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
