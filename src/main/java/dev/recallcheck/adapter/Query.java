package dev.recallcheck.adapter;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A search.
 *
 * @param k the most results to return, at least 1
 * @param filter conditions that all must hold; none unless the adapter declares {@link
 *     Feature#FILTERS}
 * @param minScore the lowest score to return; null unless it declares {@link Feature#MIN_SCORE}
 */
public record Query(String text, int k, List<Condition> filter, @Nullable Double minScore) {

  public Query {
    filter = List.copyOf(filter);
  }

  /** A search without a filter or a lowest score. */
  public Query(String text, int k) {
    this(text, k, List.of(), null);
  }
}
