package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Splits entries into groups that share no place, and so are legal or not each on its own. */
final class Partitions {
  private final Map<Place, Place> parents = new HashMap<>();
  private final Map<Place, List<Entry>> byRoot = new LinkedHashMap<>();

  Partitions(List<Entry> entries) {
    for (Entry entry : entries) {
      Place first = root(entry.places().get(0));
      for (Place place : entry.places()) {
        Place root = root(place);
        if (!root.equals(first)) {
          parents.put(root, first);
        }
      }
    }
    for (Entry entry : entries) {
      byRoot.computeIfAbsent(root(entry.places().get(0)), key -> new ArrayList<>()).add(entry);
    }
  }

  Collection<List<Entry>> all() {
    return byRoot.values();
  }

  List<Entry> of(Place place) {
    return byRoot.getOrDefault(root(place), List.of());
  }

  Place root(Place place) {
    Place root = place;
    for (Place up = parents.get(root); up != null; up = parents.get(root)) {
      root = up;
    }
    return root;
  }
}
