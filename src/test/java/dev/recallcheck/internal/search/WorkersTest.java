package dev.recallcheck.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.ListMemory;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.sweep.ScenarioRuns;
import dev.recallcheck.internal.triage.ReplayHint;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkersTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aStrategyTakesItsNumbersFromWhereTheOneBeforeItStopped(int count) {
    Settings settings =
        new Settings(
            "a",
            1,
            SearchMode.BOTH,
            null,
            5,
            false,
            Set.of(),
            Path.of("none"),
            ReplayHint.JUNIT,
            count,
            null,
            null);
    SearchTime time = new SearchTime(settings, Duration.ZERO, () -> false, System::nanoTime);
    NumberedScenarios plan =
        new NumberedScenarios(number -> ScenarioRuns.of(appendBy("planned" + number)), 3);
    NumberedScenarios rest =
        new NumberedScenarios(number -> ScenarioRuns.of(appendBy("drawn" + number)), 100);
    try (Engine engine = ByHand.start(ListMemory::new, "recovery: none");
        Workers workers = new Workers(engine, settings, time)) {
      Stream<Scenario> run =
          Stream.generate(() -> workers.next(plan).or(() -> workers.next(rest)))
              .takeWhile(Optional::isPresent)
              .map(finished -> finished.orElseThrow().rest().scenario());

      assertThat(run.map(scenario -> scenario.operations().get(0).caller().user()))
          .containsExactly("planned0", "planned1", "planned2", "drawn3", "drawn4");
    }
  }

  private static Scenario appendBy(String user) {
    return new Scenario(List.of(ByHand.append(1, 0, user)));
  }
}
