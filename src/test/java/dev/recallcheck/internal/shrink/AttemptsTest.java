package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.ALICE;
import static dev.recallcheck.internal.shrink.Cases.BOB;
import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.as;
import static dev.recallcheck.internal.shrink.Cases.failure;
import static dev.recallcheck.internal.shrink.Cases.gated;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.hours;
import static dev.recallcheck.internal.shrink.Cases.last;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.search;
import static dev.recallcheck.internal.shrink.Cases.showing;
import static dev.recallcheck.internal.shrink.Cases.struck;
import static dev.recallcheck.internal.shrink.Cases.tagged;
import static dev.recallcheck.internal.shrink.Cases.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which candidates are worth a run, given those before. */
class AttemptsTest {
  private final Attempts attempts = new Attempts();

  private boolean admits(Scenario base, Scenario candidate) {
    return attempts.admit(failure(base, Anomaly.ERROR, "", null), candidate);
  }

  /**
   * Whether two changes to one step count as different: the second is run after the first failed.
   */
  private static boolean tellsApart(Step base, Step inVain, Step next) {
    Attempts fresh = new Attempts();
    fresh.wasInVain(scenario(base), scenario(inVain));
    return fresh.admit(failure(scenario(base), Anomaly.ERROR, "", null), scenario(next));
  }

  @Test
  void aCandidateRunsOnce() {
    Scenario base = scenario(append(1), append(2));

    assertThat(admits(base, scenario(append(1)))).isTrue();
    assertThat(admits(base, scenario(append(1)))).isFalse();
    assertThat(attempts.size()).isOne();
  }

  @Test
  void aLastReadThatTheClosingReadsMakeAnywayIsNoOtherCandidate() {
    Scenario base = scenario(append(1), append(2), append(3));
    admits(base, scenario(append(1)));

    assertThat(admits(base, scenario(append(1), history(4)))).isFalse();
    assertThat(
            Stream.of(
                last(4, 1),
                as(BOB, history(4)),
                history(4).withClient(1),
                struck(history(4), Fault.REFUSE, 1)))
        .allMatch(read -> admits(base, scenario(append(1), read)));
  }

  @Test
  void aLastReadIsDroppedOnceAndNotIfItShowsTheAnomaly() {
    Scenario base = scenario(append(1), history(2));

    assertThat(
            attempts.admit(
                failure(base, Anomaly.LEAK, "", showing(history(2))), scenario(append(1))))
        .isFalse();
    assertThat(admits(base, scenario(append(1)))).isTrue();
    assertThat(admits(base, scenario(append(1)))).isFalse();
  }

  @Test
  void aValueThatIsNeededStaysNeededWhenAnotherBecomesPlain() {
    Invoke pinned = tagged(1, Map.of("pinned", true));
    Invoke wordy = append(2, ALICE, "m2 x");
    attempts.wasInVain(scenario(pinned, wordy), scenario(append(1), wordy));

    assertThat(admits(scenario(pinned, append(2)), scenario(append(1), append(2)))).isFalse();
    assertThat(admits(scenario(pinned, wordy), scenario(pinned, append(2)))).isTrue();
  }

  @Test
  void aTextOrAnIdThatIsNeededStaysNeededWhenACountIsCut() {
    for (Invoke odd : List.of(append(1, ALICE, "m1 x"), append(1, BOB, "m1"))) {
      attempts.wasInVain(scenario(odd.withCount(3)), scenario(append(1).withCount(3)));

      assertThat(admits(scenario(odd), scenario(append(1)))).isFalse();
    }
  }

  @Test
  void aChangeThatHasHappenedByNowRulesNothingOut() {
    attempts.wasInVain(
        scenario(append(1), tagged(2, Map.of("a", 1L))), scenario(append(1), append(2)));

    assertThat(admits(scenario(append(1).withCount(3), append(2)), scenario(append(1), append(2))))
        .isTrue();
  }

  @Test
  void aCutInACountThatWentTooDeepRulesOutOnlyDeeperOnes() {
    Invoke bulk = append(1).withCount(20);

    assertThat(tellsApart(bulk, bulk.withCount(10), bulk.withCount(9))).isFalse();
    assertThat(tellsApart(bulk, bulk.withCount(10), bulk.withCount(11))).isTrue();
  }

  @Test
  void everyArgumentOfACallCountsOnItsOwn() {
    Condition low = new Condition("n", Comparison.GT, 1L);
    Condition high = new Condition("n", Comparison.LT, 5L);
    Invoke both = search(1, new Query("m1", 9, List.of(low, high), 0.5));

    assertThat(
            tellsApart(
                both,
                search(1, new Query("m1", 9, List.of(low), 0.5)),
                search(1, new Query("m1", 9, List.of(high), 0.5))))
        .isTrue();
    assertThat(
            tellsApart(
                both,
                search(1, new Query("m1", 1, List.of(low, high), 0.5)),
                search(1, new Query("m1", 2, List.of(low, high), 0.5))))
        .isTrue();
    assertThat(tellsApart(last(1, 9), last(1, 1), last(1, 2))).isTrue();
    assertThat(tellsApart(append(1, BOB, "m1 x y"), append(1, BOB, "m1"), append(1, BOB, "m1 x")))
        .isTrue();
    assertThat(tellsApart(as(Caller.of("U"), append(1)), append(1), as(BOB, append(1)))).isTrue();
    assertThat(
            tellsApart(
                tagged(1, Map.of("a", 1L, "b", 2L)),
                tagged(1, Map.of("a", 1L)),
                tagged(1, Map.of("b", 2L))))
        .isTrue();
    assertThat(
            tellsApart(
                update(1, "m1", Map.of("a", 1L)), update(1, "m1", Map.of()), update(1, "m1", null)))
        .isTrue();
  }

  @Test
  void everyScheduleClockMoveAndFaultCountsOnItsOwn() {
    Invoke[] two = {append(1), append(2).withClient(1)};

    assertThat(
            tellsApart(
                gated(List.of(1, 2, 1, 2), two),
                gated(List.of(1, 2), two),
                gated(List.of(2, 1), two)))
        .isTrue();
    assertThat(tellsApart(hours(9), hours(1), hours(2))).isTrue();
    assertThat(
            tellsApart(
                new Step.Disrupt(Fault.KILL, null), REOPEN, new Step.Disrupt(Fault.RESTART, null)))
        .isTrue();
  }

  @Test
  void aStepThatWasNeededIsTriedAgainOnceABulkWriteIsShorter() {
    Invoke bulk = append(1).withCount(21);
    attempts.wasInVain(scenario(bulk, append(2)), scenario(bulk));

    assertThat(admits(scenario(bulk, append(2)), scenario(bulk))).isFalse();
    assertThat(admits(scenario(bulk.withCount(19), append(2)), scenario(bulk.withCount(19))))
        .isTrue();
  }
}
