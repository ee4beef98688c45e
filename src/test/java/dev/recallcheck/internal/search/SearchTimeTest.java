package dev.recallcheck.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.cli.BuiltIn;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class SearchTimeTest {
  private static final Duration GIVEN = Duration.ofSeconds(6);

  private final AtomicLong nanos = new AtomicLong();

  /** The time of a search that began so many seconds ago, on a server whose default is 10 s. */
  private SearchTime after(int seconds, Duration time, Integer scenarios, boolean owed) {
    Settings settings = BuiltIn.settings("a", 1, time, scenarios, Path.of("none"));
    SearchTime search = new SearchTime(settings, Duration.ofSeconds(10), () -> owed, nanos::get);
    pass(seconds);
    return search;
  }

  private void pass(int seconds) {
    nanos.addAndGet(Duration.ofSeconds(seconds).toNanos());
  }

  @Test
  void theDefaultTimeRunsOnWhileScenariosAreOwed() {
    assertThat(after(9, null, null, false).hasTime()).isTrue();
    assertThat(after(10, null, null, true).hasTime()).isTrue();
    assertThat(after(10, null, null, false).hasTime()).isFalse();
  }

  @Test
  void aTimeThatWasGivenIsKept() {
    assertThat(after(5, GIVEN, null, true).hasTime()).isTrue();
    assertThat(after(6, GIVEN, 100, true).hasTime()).isFalse();
  }

  @Test
  void aNumberOfScenariosAloneHasNoTimeLimitAndNoAimedScenarios() {
    assertThat(after(3600, null, 100, true).hasTime()).isTrue();
    assertThat(after(3600, null, 100, true).mayAim()).isFalse();
    assertThat(after(4, GIVEN, 100, true).mayAim()).isFalse();
  }

  @Test
  void aimedScenariosComeAfterTheDefaultTimeAndInTheSecondHalfOfAGivenOne() {
    assertThat(after(10, null, null, false).mayAim()).isTrue();
    assertThat(after(10, null, null, false).hasUsed(0.5)).isFalse();
    assertThat(after(2, GIVEN, null, true).hasUsed(0.5)).isFalse();
    assertThat(after(3, GIVEN, null, true).hasUsed(0.5)).isTrue();
    assertThat(after(3, GIVEN, null, true).mayAim()).isTrue();
    assertThat(after(6, GIVEN, null, true).mayAim()).isFalse();
  }

  @Test
  void aShareOfAGivenTimeCountsFromItsOwnStart() {
    BooleanSupplier half = after(2, GIVEN, null, true).share(0.5);
    pass(2);
    assertThat(half.getAsBoolean()).isTrue();
    pass(1);
    assertThat(half.getAsBoolean()).isFalse();
  }

  @Test
  void workCountsAsSearchUnlessItComesOnTop() {
    SearchTime usual = after(1, null, null, true);
    usual.stopFor(() -> pass(20), () -> true);
    usual.stopFor(() -> pass(2), () -> false);
    assertThat(usual.searched()).hasSeconds(3);
  }

  @Test
  void aGivenTimeRunsOutOnlyOnceTheWorkIsDone() {
    SearchTime given = after(1, GIVEN, null, true);
    Runnable work =
        () -> {
          pass(20);
          assertThat(given.hasTime()).isTrue();
          assertThat(given.left()).hasSeconds(5);
        };

    given.stopFor(work, () -> false);

    assertThat(given.hasTime()).isFalse();
  }
}
