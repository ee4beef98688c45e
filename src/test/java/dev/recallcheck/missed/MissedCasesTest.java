package dev.recallcheck.missed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Summary;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MissedCasesTest {
  @ParameterizedTest
  @EnumSource
  void theSweepAloneFindsTheMistake(MissedCase missed, @TempDir Path reports) {
    try (Engine engine = missed.startBroken()) {
      Summary summary = missed.search(engine, 1, SearchMode.SWEEP, reports);
      assertThat(missed.reportIn(summary)).as(summary.text()).isPresent();
    }
  }
}
