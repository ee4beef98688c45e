package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR;
import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.gated;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.message;
import static dev.recallcheck.internal.shrink.Cases.outlines;
import static dev.recallcheck.internal.shrink.Cases.race;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.struck;
import static dev.recallcheck.internal.shrink.Cases.whole;
import static dev.recallcheck.internal.shrink.Cases.written;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which races, schedules and clients a shrunk case has. */
class ShrunkRacesTest {
  private static final Invoke A = append(1);
  private static final Invoke B = append(2).withClient(1);
  private static final Invoke C = append(3).withClient(2);

  private final Oracle oracle = new Oracle();

  private static Step explored(List<Integer> schedule, Invoke... calls) {
    return new Step.Race(Mode.EXPLORED, List.of(calls), schedule);
  }

  private List<String> triedOn(Step... steps) {
    return outlines(oracle.triedOn(steps).stream());
  }

  @Test
  void allRacesBecomePlainStepsInTheOrderOfTheirStartsAndThenEachAlone() {
    Step three =
        gated(List.of(6, 4, 5), append(4), append(5).withClient(1), append(6).withClient(2));

    assertThat(triedOn(gated(List.of(2, 1, 2), A, B), three))
        .startsWith("2 1 6 4 5", "2 1 gated{4 5 6}", "1 2 gated{4 5 6}", "gated{1 2} 6 4 5");
  }

  @Test
  void aScheduleThatLeavesACallOutTellsNoOrder() {
    assertThat(triedOn(gated(List.of(3, 2), A, B, C))).startsWith("1 2 3");
  }

  @Test
  void theCallsOfARaceAreListedAsTheyStart() {
    oracle.assertReaches(
        gated(List.of(2, 1), A, B),
        gated(List.of(2, 1), append(2, message(1)), append(1, message(2)).withClient(1)));
  }

  @Test
  void aFreeRaceGoesUnderTheGateInLockStepAndThenUnderEverySchedule() {
    List<Step.Race> races =
        oracle.triedOn(race(Mode.FREE, A, B)).stream()
            .flatMap(run -> run.races().stream())
            .limit(4)
            .toList();

    assertThat(races)
        .map(Step.Race::mode)
        .containsExactly(Mode.GATED, Mode.GATED, Mode.EXPLORED, Mode.EXPLORED);
    assertThat(races)
        .map(race -> race.invokes().get(0).split())
        .containsExactly(false, true, false, true);
    assertThat(races.get(0).schedule()).startsWith(1, 2, 1, 2, 1, 2);
  }

  @Test
  void onlyARaceOfUpToFourCallsIsExplored() {
    assertThat(triedOn(race(Mode.FREE, A, B, C, append(4)))).contains("explored{1 2 3 4}");
    for (Mode mode : List.of(Mode.FREE, Mode.GATED)) {
      assertThat(triedOn(race(mode, A.withCount(2), B, C, append(4), append(5))))
          .doesNotContain("explored{1 2 3 4 5}", "explored{1x2 2 3 4 5}");
    }
  }

  @Test
  void eachCallOfARaceGoesAloneAndTheLastOneLeftRacesNoMore() {
    oracle.assertReaches(scenario(race(Mode.FREE, A, B), REOPEN), B, REOPEN);
    oracle.assertReaches(gated(List.of(1, 3, 2, 1), A, B, C), gated(List.of(1, 2, 1), A, B));
  }

  @Test
  void aCallLeavesARaceOnlyWhereItsClientsOrderHolds() {
    assertThat(triedOn(gated(List.of(1, 2, 3), A, B, append(3))))
        .contains("1 gated{2 3}", "2 1 3", "1 3 2", "gated{1 2} 3")
        .doesNotContain("3 gated{1 2}", "gated{2 3} 1");
  }

  @Test
  void eachPairOfALargerRaceIsExploredAloneAfterTheOtherCalls() {
    assertThat(triedOn(gated(List.of(1, 2, 3), A, B, C)))
        .containsSubsequence("1 explored{2 3}", "2 explored{1 3}", "3 explored{1 2}");
  }

  @Test
  void aScheduleLosesOneContextSwitchAtATime() {
    Step start = gated(List.of(1, 2, 1, 1, 2), A, B);

    oracle.assertReaches(start, gated(List.of(1, 1, 1, 2, 2), A, B));
    oracle.assertReaches(start, gated(List.of(1, 2, 2, 1, 1), A, B));
  }

  @Test
  void aRaceWhoseCallsChangeIsTriedUnderEverySchedule() {
    List<Integer> schedule = List.of(1, 2);

    oracle.assertReaches(gated(schedule, A.withSplit(true), B), explored(List.of(), A, B));
    oracle.assertReaches(gated(schedule, A, struck(B, Fault.CRASH, 1)), explored(schedule, A, B));
    oracle.assertReaches(
        gated(schedule, append(1, message(1), message(3)), B), explored(schedule, A, B));
  }

  @Test
  void aRivalThatBecomesAPlainWriteMakesTheStepsBeforeTheRaceNeedless() {
    oracle.assertReaches(
        scenario(append(7), append(8), race(Mode.GATED, A, whole(2, CLEAR))),
        race(Mode.EXPLORED, A, append(2, message(1002))));
  }

  @Test
  void callsOutsideARaceGoToTheFirstClientOrToOneThatRaces() {
    Step race = gated(List.of(), A, B);
    Invoke third = append(3).withClient(2);
    Invoke fourth = append(4).withClient(1);

    oracle.assertReaches(scenario(race, third, fourth), race, append(3), append(4));
    oracle.assertReaches(scenario(race, third, fourth), race, append(3), fourth);
    oracle.assertReaches(
        scenario(history(9), gated(List.of(), A.withClient(1), B.withClient(2))), history(9), race);
  }

  @Test
  void aClientThatAnUpgradeNamesKeepsItsNumber() {
    Step rolling = new Step.Disrupt(Fault.UPGRADE_LAYER, 4);
    Scenario start = scenario(rolling, gated(List.of(), A.withClient(4), append(2)));

    assertThat(
            oracle.shrink(
                start,
                run ->
                    run.steps().contains(rolling)
                        && run.races(Mode.GATED)
                        && written(run).size() == 2))
        .isEqualTo(start);
  }
}
