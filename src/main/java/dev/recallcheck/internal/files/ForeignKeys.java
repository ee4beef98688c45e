package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sets aside the keys that a recorder has added to the lines of a history for its own use, such as
 * {@code traceId}. One that may be a slip for a real key stays, and so is refused.
 */
final class ForeignKeys {
  /** Past this many, names are judged anew on each line and are not listed. */
  private static final int MOST_REMEMBERED = 1000;

  private static final int MOST_LISTED = 10;

  private final Set<String> met = new LinkedHashSet<>();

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
      if (allowed.contains(name)
          || !(met.contains(name) || isForeign(name, line, allowed, elsewhere))) {
        continue;
      }
      line.entries().remove(name);
      if (met.size() < MOST_REMEMBERED) {
        met.add(name);
      }
    }
  }

  /**
   * Longer keys allow more slips, and a key that the line lacks one more than a key that it has.
   */
  private static boolean isForeign(
      String name, Node line, Set<String> allowed, List<String> elsewhere) {
    String word = Words.fold(name);
    return Stream.concat(allowed.stream(), elsewhere.stream())
            .noneMatch(key -> Words.same(key, name))
        && allowed.stream()
            .noneMatch(
                key ->
                    Words.distance(word, Words.fold(key))
                        <= key.length() / 3 - (line.entry(key).isPresent() ? 1 : 0));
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
