package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Sets aside the keys that a recorder has added to the calls of a history for its own use, such as
 * {@code traceId}. One that may be a slip for a real key stays, and so is refused.
 */
final class ForeignKeys {
  /** Past this many, names are judged anew on each line and are not listed. */
  private static final int MOST_REMEMBERED = 1000;

  private static final int MOST_LISTED = 10;

  private final Set<String> ofMemory;
  private final Map<String, Integer> firstLines = new LinkedHashMap<>();

  /** Takes the keys that some call of this history might have. */
  ForeignKeys(Collection<String> real) {
    ofMemory = real.stream().map(Words::fold).collect(Collectors.toSet());
  }

  /** Removes them from a call that may have these keys. */
  void removeFrom(Node call, Set<String> allowed) {
    if (allowed.containsAll(call.entries().keySet())) {
      return;
    }
    for (Node entry : List.copyOf(call.entries().values())) {
      String name = entry.name();
      if (allowed.contains(name)
          || !(firstLines.containsKey(name) || isForeign(name, call, allowed))) {
        continue;
      }
      call.entries().remove(name);
      if (firstLines.size() < MOST_REMEMBERED) {
        firstLines.putIfAbsent(name, entry.line());
      }
    }
  }

  /**
   * Longer keys allow more slips, and a key that the call lacks one more than a key that it has.
   */
  private boolean isForeign(String name, Node call, Set<String> allowed) {
    String word = Words.fold(name);
    return !ofMemory.contains(word)
        && allowed.stream()
            .noneMatch(
                key ->
                    Words.distance(word, Words.fold(key))
                        <= key.length() / 3 - (call.entry(key).isPresent() ? 1 : 0));
  }

  Optional<String> warning() {
    String names =
        firstLines.entrySet().stream()
            .limit(MOST_LISTED)
            .map(first -> Show.quoted(first.getKey()) + " (line " + first.getValue() + ")")
            .collect(Collectors.joining(", "));
    String more = firstLines.size() > MOST_LISTED ? " and more" : "";
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of("ignored keys that a history does not have: " + names + more);
  }
}
