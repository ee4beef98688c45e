package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Effect;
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

  private Partitions() {}

  static Collection<List<Entry>> of(List<Entry> entries) {
    Partitions sets = new Partitions();
    for (Entry entry : entries) {
      Place first = sets.root(entry.effects().get(0).place());
      for (Effect effect : entry.effects()) {
        Place root = sets.root(effect.place());
        if (!root.equals(first)) {
          sets.parents.put(root, first);
        }
      }
    }
    Map<Place, List<Entry>> groups = new LinkedHashMap<>();
    for (Entry entry : entries) {
      Place root = sets.root(entry.effects().get(0).place());
      groups.computeIfAbsent(root, key -> new ArrayList<>()).add(entry);
    }
    return groups.values();
  }

  private Place root(Place place) {
    Place root = place;
    for (Place up = parents.get(root); up != null; up = parents.get(root)) {
      root = up;
    }
    return root;
  }
}
