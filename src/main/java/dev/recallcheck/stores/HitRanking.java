package dev.recallcheck.stores;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.stores.internal.ExactJson;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Filters and ranks rows for one query. Chroma's own filters would not do: they truncate a
 * fractional bound against an integer, and cannot see into a row's JSON.
 */
@SuppressWarnings("ArrayRecordComponent") // Rankings are never compared.
record HitRanking(Query query, float[] target) {
  private record Scored(MemoryRecord record, double score) {}

  /** Whether the rows hold k matches, so that looking at more would only refine the answer. */
  boolean isFilledBy(List<ChromaRow> rows) {
    return rows.stream().map(ChromaRow::toRecord).filter(this::matches).count() >= query.k();
  }

  List<Hit> best(List<ChromaRow> rows) {
    Double minScore = query.minScore();
    return rows.stream()
        .map(row -> new Scored(row.toRecord(), cosine(row.vector())))
        .filter(row -> matches(row.record()) && (minScore == null || row.score() >= minScore))
        .sorted(Comparator.comparingDouble(Scored::score).reversed())
        .limit(query.k())
        .map(row -> new Hit(row.record(), row.score()))
        .toList();
  }

  private boolean matches(MemoryRecord record) {
    return query.filter().stream().allMatch(c -> holds(c, record.metadata().get(c.key())));
  }

  private static boolean holds(Condition condition, @Nullable Object stored) {
    Object wanted = condition.value();
    if (stored instanceof Number left && wanted instanceof Number right) {
      int order = ExactJson.compare(left, right);
      return switch (condition.comparison()) {
        case EQ -> order == 0;
        case NE -> order != 0;
        case LT -> order < 0;
        case LTE -> order <= 0;
        case GT -> order > 0;
        case GTE -> order >= 0;
      };
    }
    return switch (condition.comparison()) {
      case EQ -> wanted.equals(stored);
      case NE -> wanted.getClass().isInstance(stored) && !wanted.equals(stored);
      case LT, LTE, GT, GTE -> false;
    };
  }

  private double cosine(float[] vector) {
    return dot(vector, target) / Math.sqrt(dot(vector, vector) * dot(target, target));
  }

  private static double dot(float[] left, float[] right) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += (double) left[i] * right[i];
    }
    return sum;
  }
}
