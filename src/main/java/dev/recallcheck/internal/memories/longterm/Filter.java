package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.internal.model.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A search filter. Where stores differ, a record may match without having to. */
record Filter(List<Condition> conditions, Values values) {

  boolean mustMatch(Map<String, @Nullable Object> metadata) {
    return conditions.stream().allMatch(c -> test(c, metadata.get(c.key())).orElse(false));
  }

  boolean mayMatch(Map<String, @Nullable Object> metadata) {
    return conditions.stream().allMatch(c -> test(c, metadata.get(c.key())).orElse(true));
  }

  /** Empty if either answer is accepted. */
  private Optional<Boolean> test(Condition condition, @Nullable Object stored) {
    Object wanted = condition.value();
    int order;
    if (stored instanceof Number a && wanted instanceof Number b) {
      if (tieByRounding(a, b)) {
        return Optional.empty();
      }
      order = compare(values.number(a), values.number(b));
    } else if (stored != null && stored.getClass() == wanted.getClass()) {
      order = stored.toString().compareTo(wanted.toString());
    } else {
      boolean open = condition.comparison() == Condition.Comparison.NE;
      return open ? Optional.empty() : Optional.of(false);
    }
    return Optional.of(
        switch (condition.comparison()) {
          case EQ -> order == 0;
          case NE -> order != 0;
          case LT -> order < 0;
          case LTE -> order <= 0;
          case GT -> order > 0;
          case GTE -> order >= 0;
        });
  }

  private static int compare(Number a, Number b) {
    return a instanceof Long && b instanceof Long
        ? Long.compare(a.longValue(), b.longValue())
        : Double.compare(a.doubleValue(), b.doubleValue());
  }

  /** Stores differ on numbers that only rounding may have made equal. */
  private boolean tieByRounding(Number stored, Number wanted) {
    return values.number(stored).doubleValue() == values.number(wanted).doubleValue()
        && !values.comparesExactly(wanted);
  }
}
