package dev.recallcheck.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.launch.ServerTypes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SettingsTest {
  private static boolean hasTime(Duration time, Integer scenarios, int seconds, int run) {
    return new Settings("a", 1, time, scenarios, false, Set.of(), Path.of("none"), Path::toString)
        .hasTime(ServerTypes.named("redis"), Duration.ofSeconds(seconds), run);
  }

  @Test
  void theDefaultTimeRunsOnUntilEveryKindOfScenarioHasRun() {
    assertThat(hasTime(null, null, 9, 500)).isTrue();
    assertThat(hasTime(null, null, 10, 20)).isTrue();
    assertThat(hasTime(null, null, 10, 21)).isFalse();
  }

  @Test
  void aTimeThatWasGivenIsKept() {
    assertThat(hasTime(Duration.ofSeconds(5), null, 4, 1)).isTrue();
    assertThat(hasTime(Duration.ofSeconds(5), 100, 5, 1)).isFalse();
  }

  @Test
  void aNumberOfScenariosAloneHasNoTimeLimit() {
    assertThat(hasTime(null, 100, 3600, 50)).isTrue();
  }
}
