package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Sets aside the keys that a recorder has added to the lines of a history for its own use, such as
 * {@code traceId}. One that may be a slip for a real key stays, and so is refused.
 */
final class ForeignKeys {
  /** Past this many, names are judged anew on each line and are not listed. */
  private static final int MOST_REMEMBERED = 1000;

  private static final int MOST_LISTED = 10;

  private final Set<String> met = new LinkedHashSet<>();

  /** For a name that may be foreign, the keys for which it would be a slip if they were missing. */
  private final Map<Spot, List<String>> foreignBeside = new HashMap<>();

  /** A name on one kind of line. */
  private record Spot(String name, Set<String> allowed) {
    /** Longer keys allow more slips, and the key itself in another spelling is always too near. */
    int slipsPastLimit(String key) {
      return Words.same(key, name)
          ? -1
          : Words.distance(Words.fold(name), Words.fold(key)) - key.length() / 3;
    }
  }

  /**
   * Removes them from a line.
   *
   * @param allowed the keys that this line may have
   * @param elsewhere those of other lines, which are a mistake on this one
   */
  void removeFrom(Node line, Set<String> allowed, List<String> elsewhere) {
    if (allowed.containsAll(line.entries().keySet())) {
      return;
    }
    for (String name : List.copyOf(line.entries().keySet())) {
      if (allowed.contains(name) || !isForeign(new Spot(name, allowed), line, elsewhere)) {
        continue;
      }
      line.entries().remove(name);
      if (met.size() < MOST_REMEMBERED) {
        met.add(name);
      }
    }
  }

  private boolean isForeign(Spot spot, Node line, List<String> elsewhere) {
    List<String> needed = foreignBeside.get(spot);
    if (needed == null) {
      if (elsewhere.stream().anyMatch(key -> Words.same(key, spot.name()))
          || spot.allowed().stream().anyMatch(key -> spot.slipsPastLimit(key) < 0)) {
        return false;
      }
      needed = spot.allowed().stream().filter(key -> spot.slipsPastLimit(key) == 0).toList();
      if (foreignBeside.size() < MOST_REMEMBERED) {
        foreignBeside.put(spot, needed);
      }
    }
    return needed.stream().allMatch(key -> line.entry(key).isPresent());
  }

  Optional<String> warning() {
    String names =
        met.stream().limit(MOST_LISTED).map(Show::quoted).collect(Collectors.joining(", "));
    String more = met.size() > MOST_LISTED ? " and more" : "";
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of("your own keys are not judged: " + names + more);
  }
}
