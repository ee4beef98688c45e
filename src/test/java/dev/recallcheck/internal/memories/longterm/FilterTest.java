package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.model.Calls.longTerm;
import static dev.recallcheck.internal.model.Calls.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which records a filter must let through, and which it may. */
class FilterTest {
  /**
   * The comparisons with a wanted value that a stored one must meet; with "?", that it only may.
   */
  private static String met(String numbers, Object stored, Object wanted) {
    Values values = new Values(longTerm("numbers: " + numbers).fields());
    List<String> met = new ArrayList<>();
    for (Comparison comparison : Comparison.values()) {
      Filter filter = new Filter(List.of(new Condition("a", comparison, wanted)), values);
      if (filter.mayMatch(map("a", stored))) {
        met.add(Words.of(comparison) + (filter.mustMatch(map("a", stored)) ? "" : "?"));
      }
    }
    return String.join(" ", met);
  }

  @Test
  void numbersCompareByValueWhateverTheirTypes() {
    assertThat(met("exact", 1L, 1.5)).isEqualTo("ne lt lte");
    assertThat(met("exact", 1.0, 1L)).isEqualTo("eq lte gte");
    assertThat(met("exact", 1.5, 1L)).isEqualTo("ne gt gte");
    assertThat(met("exact", Long.MAX_VALUE, Long.MAX_VALUE - 1)).isEqualTo("ne gt gte");
  }

  @Test
  void textsAndFlagsCompareWithTheirOwnKind() {
    assertThat(met("exact", "10", "9")).isEqualTo("ne lt lte");
    assertThat(met("exact", true, true)).isEqualTo("eq lte gte");
  }

  @Test
  void aValueThatIsAbsentOrOfAnotherTypeMayOnlyDiffer() {
    assertThat(met("exact", null, 1L)).isEqualTo("ne?");
    assertThat(met("exact", "1", 1L)).isEqualTo("ne?");
  }

  @Test
  void aTieThatRoundingMayHaveMadeDemandsNothing() {
    assertThat(met("float", 0.1, 0.1)).isEqualTo("eq? ne? lt? lte? gt? gte?");
    assertThat(met("float", 0.2, 0.1)).isEqualTo("ne gt gte");
    assertThat(met("float", 0.5, 0.5)).isEqualTo("eq lte gte");
  }
}
