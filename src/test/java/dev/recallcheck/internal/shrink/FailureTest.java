package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.failure;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.outlines;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.showing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which steps of a failing run count. */
class FailureTest {
  private static final Scenario RUN = scenario(append(1), history(2), REOPEN, append(3));

  private static List<String> trimmedAndCounted(Call witness) {
    Failure failure = failure(RUN, Anomaly.LEAK, "", witness);
    return outlines(Stream.of(failure.trimmed(), failure.counted()));
  }

  @Test
  void theStepsAfterTheOneThatShowsTheAnomalyDoNotCount() {
    assertThat(trimmedAndCounted(showing(history(2)))).containsExactly("1 2", "1 2");
  }

  @Test
  void aClosingReadThatShowsTheAnomalyCountsAsOneMoreStep() {
    assertThat(trimmedAndCounted(showing(history(Call.CLOSING))))
        .containsExactly("1 2 reopen 3", "1 2 reopen 3 4");
  }
}
