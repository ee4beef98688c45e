package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.gated;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.outlines;
import static dev.recallcheck.internal.shrink.Cases.race;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How a race becomes plainer. */
class RacingTest {
  private static final Invoke A = append(1);
  private static final Invoke B = append(2).withClient(1);
  private static final Invoke C = append(3).withClient(2);

  private static Stream<List<Integer>> schedules(Stream<Scenario> scenarios) {
    return scenarios.map(scenario -> scenario.races().get(0).schedule());
  }

  @Test
  void allRacesBecomePlainStepsInTheOrderOfTheirStartsAndThenEachAlone() {
    Step three =
        gated(List.of(6, 4, 5), append(4), append(5).withClient(1), append(6).withClient(2));

    assertThat(outlines(Racing.tame(scenario(gated(List.of(2, 1, 2), A, B), three))))
        .containsExactly("2 1 6 4 5", "2 1 gated{4 5 6}", "1 2 gated{4 5 6}", "gated{1 2} 6 4 5");
  }

  @Test
  void eachPairOfALargerRaceIsExploredAloneAfterTheOtherCalls() {
    assertThat(outlines(Racing.duels(scenario(gated(List.of(1, 2, 3), A, B, C)))))
        .containsExactly("1 explored{2 3}", "2 explored{1 3}", "3 explored{1 2}");
    assertThat(outlines(Racing.duels(scenario(gated(List.of(1, 2, 3), A, B, C.withClient(1))))))
        .containsExactly("2 explored{1 3}", "3 explored{1 2}");
    assertThat(Racing.duels(scenario(gated(List.of(1, 2), A, B)))).isEmpty();
  }

  @Test
  void aRaceThatLosesItsFaultIsExplored() {
    Step.Strike crash = new Step.Strike(Fault.CRASH, 1);
    Invoke before = C.withStrike(crash);

    assertThat(
            Racing.withoutStrikes(scenario(before, gated(List.of(1, 2), A, B.withStrike(crash)))))
        .containsExactly(
            scenario(before, new Step.Race(Step.Mode.EXPLORED, List.of(A, B), List.of(1, 2))));
  }

  @Test
  void aScheduleThatLeavesACallOutTellsNoOrder() {
    assertThat(
            outlines(
                Stream.of(Racing.inStartOrder(scenario(REOPEN, gated(List.of(3, 2), A, B, C))))))
        .containsExactly("reopen gated{1 2 3}");
    assertThat(Racing.inStartOrder(scenario(gated(List.of(2, 1), A, B))))
        .isEqualTo(scenario(gated(List.of(2, 1), B, A)));
  }

  @Test
  void aFreeRaceGoesUnderTheGateInLockStepAndThenUnderEverySchedule() {
    List<Scenario> tamed = Racing.tame(scenario(race(Mode.FREE, A, B))).skip(3).toList();

    assertThat(outlines(tamed.stream()))
        .containsExactly("gated{1 2}", "gated{1 2}", "explored{1 2}", "explored{1 2}");
    assertThat(tamed.stream().map(each -> each.invokes().get(0).split()))
        .containsExactly(false, true, false, true);
    assertThat(tamed.get(0).races().get(0).schedule()).startsWith(1, 2, 1, 2, 1, 2);
  }

  @Test
  void onlyARaceOfUpToFourCallsIsExplored() {
    Invoke[] four = {A, B, C, append(4)};
    Invoke[] five = {A, B, C, append(4), append(5)};

    assertThat(Racing.tame(scenario(race(Mode.FREE, four)))).anyMatch(s -> s.races(Mode.EXPLORED));
    assertThat(Racing.tame(scenario(race(Mode.FREE, five)))).noneMatch(s -> s.races(Mode.EXPLORED));
    assertThat(
            outlines(
                Stream.of(race(Mode.GATED, four), race(Mode.GATED, five), race(Mode.FREE, A, B))
                    .map(race -> Racing.explored(scenario(race)))))
        .containsExactly("explored{1 2 3 4}", "gated{1 2 3 4 5}", "free{1 2}");
  }

  @Test
  void aCallLeavesARaceOnlyWhereItsClientsOrderHolds() {
    Scenario start = scenario(gated(List.of(1, 2, 3), A, B, append(3)));

    assertThat(outlines(Racing.moveOut(start)))
        .containsExactly("1 gated{2 3}", "2 1 3", "1 3 2", "gated{1 2} 3");
  }

  @Test
  void aScheduleLosesOneContextSwitchAtATime() {
    assertThat(schedules(Racing.schedules(scenario(gated(List.of(1, 2, 1, 1, 2), A, B)))))
        .containsExactly(List.of(1, 1, 1, 2, 2), List.of(1, 2, 2, 1, 1));
    assertThat(Racing.schedules(scenario(gated(List.of(1, 1, 2, 2), A, B)))).isEmpty();
  }

  @Test
  void splitCallsUnderTheGateBecomeWholeOnesUnderEverySchedule() {
    Invoke split = A.withSplit(true);

    assertThat(Racing.schedules(scenario(gated(List.of(1, 2), split, B))))
        .containsExactly(scenario(race(Mode.EXPLORED, A, B)));
    assertThat(Racing.schedules(scenario(race(Mode.FREE, split, B)))).isEmpty();
  }

  @Test
  void aClientWhoseOnlyEarlierCallGoesGetsMoreMovesForItsFirstCallInTheRace() {
    Invoke later = append(3).withClient(1);
    Scenario start =
        scenario(
            history(7),
            history(8),
            history(9).withClient(1),
            gated(List.of(1, 2, 1, 3), A, B, later));

    assertThat(outlines(Racing.withoutWarmUps(start, invoke -> false)))
        .containsOnly("7 8 gated{1 2 3}");
    assertThat(schedules(Racing.withoutWarmUps(start, invoke -> false)))
        .containsExactly(List.of(1, 2, 2, 1, 3), List.of(1, 2, 2, 2, 1, 3));
    assertThat(Racing.withoutWarmUps(scenario(history(7), race(Mode.FREE, A, B)), invoke -> false))
        .isEmpty();
    assertThat(Racing.withoutWarmUps(start, invoke -> invoke.id() == 9)).isEmpty();
  }
}
