package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Feature;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.lifecycle.PerProperty;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** The arbitraries as a user's own properties use them. */
class OwnPropertyTest {
  private static RunningCheck correct;
  private static RunningCheck leaky;

  @BeforeContainer
  static void open() {
    correct = RecallCheck.conversation(ListMemory::new).open();
    leaky = RecallCheck.conversation(CheckTest.Leaky::new).open();
  }

  @AfterContainer
  static void close() {
    correct.close();
    leaky.close();
  }

  @Provide
  Arbitrary<Scenario> scenarios() {
    return RecallArbitraries.scenarios(correct);
  }

  @Property(tries = 30, seed = "1")
  void aCorrectLayerHoldsInEveryScenario(@ForAll("scenarios") Scenario scenario) {
    correct.assertHolds(scenario);
  }

  @Property(tries = 100, seed = "1", shrinking = ShrinkingMode.FULL)
  @PerProperty(ExpectsTwoSteps.class)
  void jqwikShrinksALeakToTwoSteps(@ForAll("scenarios") Scenario scenario) {
    leaky.assertHolds(scenario);
  }

  /** Turns the property round: it must fail, and on a minimal scenario. */
  static final class ExpectsTwoSteps implements PerProperty.Lifecycle {
    @Override
    public void onSuccess() {
      throw new AssertionError("the leak was not found");
    }

    @Override
    public PropertyExecutionResult onFailure(PropertyExecutionResult result) {
      Scenario shrunk = (Scenario) result.falsifiedParameters().orElseThrow().get(0);
      assertThat(shrunk.steps()).as("%s", shrunk).isEqualTo(2);
      assertThat(result.throwable().orElseThrow()).hasMessageContaining("leak: ");
      return result.mapToSuccessful();
    }
  }

  @Provide
  Arbitrary<List<String>> ids() {
    return RecallArbitraries.relatedIds();
  }

  @Property(tries = 200, seed = "1")
  void relatedIdsAreDistinct(@ForAll("ids") List<String> ids) {
    assertThat(ids).hasSizeGreaterThan(1).doesNotHaveDuplicates();
  }

  @Provide
  Arbitrary<Map<String, Object>> metadata() {
    return RecallArbitraries.metadata(Feature.INTEGER_METADATA);
  }

  @Property(tries = 100, seed = "1")
  @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
  void metadataHasOnlyTheTypesAskedFor(@ForAll("metadata") Map<String, Object> metadata) {
    Statistics.collect(metadata.isEmpty());
    Statistics.coverage(seen -> seen.check(false).count(n -> n > 0));
    assertThat(metadata.values()).allMatch(Long.class::isInstance);
  }
}
