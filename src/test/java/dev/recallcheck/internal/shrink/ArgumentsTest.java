package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.last;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.search;
import static dev.recallcheck.internal.shrink.Cases.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How a read comes to ask for less, and an update to change less. */
class ArgumentsTest {
  @Test
  void aSearchLosesItsScoreEachConditionItsWordsAndItsSize() {
    Condition low = new Condition("n", Comparison.GT, 1L);
    Condition high = new Condition("n", Comparison.LT, 5L);
    List<Condition> both = List.of(low, high);

    assertThat(Arguments.fewer(scenario(search(1, new Query("m1 tea", 50, both, 0.5)))))
        .map(each -> each.operations().get(0).get(Argument.QUERY))
        .containsExactly(
            new Query("m1 tea", 50, both, null),
            new Query("m1 tea", 50, List.of(high), 0.5),
            new Query("m1 tea", 50, List.of(low), 0.5),
            new Query("m1", 50, both, 0.5),
            new Query("m1 tea", 1, both, 0.5),
            new Query("m1 tea", 2, both, 0.5),
            new Query("m1 tea", 3, both, 0.5),
            new Query("m1 tea", 10, both, 0.5));
  }

  @Test
  void anUpdateChangesOnlyItsTextOrOnlyItsMetadataAndNeverNothing() {
    Invoke text = update(1, "m1", null);
    Invoke metadata = update(1, null, Map.of("a", 1L));

    assertThat(Arguments.fewer(scenario(update(1, "m1", Map.of("a", 1L)))))
        .containsExactly(scenario(text), scenario(metadata));
    assertThat(Arguments.fewer(scenario(text))).isEmpty();
    assertThat(Arguments.fewer(scenario(metadata))).isEmpty();
  }

  @Test
  void aReadOfTheLastFewReadsTheLastOne() {
    assertThat(Arguments.fewer(scenario(history(1), last(2, 5))))
        .containsExactly(scenario(history(1), last(2, 1)));
  }
}
