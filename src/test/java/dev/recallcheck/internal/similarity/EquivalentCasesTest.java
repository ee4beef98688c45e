package dev.recallcheck.internal.similarity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class EquivalentCasesTest {
  private static Scenario filtering(Comparison comparison, Object value) {
    Query query = new Query("m1", 1, List.of(new Condition("a", comparison, value)), null);
    return new Scenario(
        List.of(new Step.Invoke(1, 0, Operations.search(Caller.of("alice"), query))));
  }

  private static CaseKey plainKey(Scenario scenario) {
    Scenario plain = scenario;
    for (UnaryOperator<Scenario> change :
        EquivalentCases.changes(new Profile(Set.of(), Set.of()))) {
      plain = change.apply(plain);
    }
    return CaseKey.of(Anomaly.WRONG_SEARCH, plain);
  }

  @Test
  void aFiltersValueMakesOneCaseUnderEachComparisonAndAnotherKindOfValueMakesAnother() {
    assertThat(plainKey(filtering(Comparison.GTE, 1.5)))
        .isEqualTo(plainKey(filtering(Comparison.EQ, 1.5)))
        .isNotEqualTo(plainKey(filtering(Comparison.EQ, "a")));
  }
}
