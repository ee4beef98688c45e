package dev.recallcheck.internal.scenario;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.model.OperationType;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a layer offers, and what one fixed probe run showed of it.
 *
 * @param separators what stood between two ids in its requests
 * @param ownKeys the JSON keys in its requests, which it may have reserved
 * @param requests how many requests each kind of operation made
 */
public record Profile(
    Set<OperationType> kinds,
    Set<Feature> features,
    List<String> separators,
    List<String> ownKeys,
    Map<OperationType, Integer> requests) {

  /** A layer that has not been probed. */
  public Profile(Set<OperationType> kinds, Set<Feature> features) {
    this(kinds, features, List.of(), List.of(), Map.of());
  }

  public boolean offers(OperationType kind) {
    return kinds.contains(kind);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }
}
