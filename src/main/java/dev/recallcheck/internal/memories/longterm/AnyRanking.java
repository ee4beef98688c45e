package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Show;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The model of {@code ranking: any}, and so all that any search must keep to. Order, scores and
 * what is left out are the layer's choice. That each hit is live, the reader's, unchanged and there
 * once is the same as for a list.
 */
final class AnyRanking {
  private AnyRanking() {}

  /** What was due in the place of these hits; null if they are allowed. */
  static @Nullable String objection(Query query, List<Hit> hits, Filter filter) {
    if (hits.size() > query.k()) {
      return "at most " + Show.count(query.k(), "result");
    }
    return hits.stream()
        .map(Hit::record)
        .filter(record -> !filter.mayMatch(record.metadata()))
        .map(record -> "no " + Show.name(record.id()) + ", which does not match the filter")
        .findFirst()
        .orElse(null);
  }
}
