package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.BOB;
import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.as;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.hours;
import static dev.recallcheck.internal.shrink.Cases.outlines;
import static dev.recallcheck.internal.shrink.Cases.race;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.struck;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which steps are taken away, and in which order. */
class DroppingTest {
  private static Scenario appends(int count) {
    return new Scenario(IntStream.rangeClosed(1, count).<Step>mapToObj(id -> append(id)).toList());
  }

  @Test
  void theEventsTheEarlierReadsAndTheOtherUsersEachGoAtOnce() {
    Invoke cutOff = struck(append(1), Fault.CRASH, 1);
    Scenario mixed = scenario(cutOff, history(2), REOPEN, as(BOB, append(3)), hours(2), history(4));

    assertThat(outlines(Dropping.classes(mixed)))
        .containsExactly("1 2 3 4", "1! reopen 3 2h 4", "1! 2 reopen 2h 4");
    assertThat(Dropping.classes(scenario(REOPEN, hours(2)))).containsExactly(scenario());
  }

  @Test
  void halvesGoFirstAndSingleStepsLast() {
    assertThat(outlines(Dropping.runs(appends(5), invoke -> false)))
        .containsExactly(
            "4 5", "1 2 3", "3 4 5", "1 2 5", "1 2 3 4", "2 3 4 5", "1 3 4 5", "1 2 4 5", "1 2 3 5",
            "1 2 3 4");
  }

  @Test
  void aSparedStepStaysInEveryCandidate() {
    Scenario start = scenario(append(1), append(2), REOPEN);

    assertThat(outlines(Dropping.runs(start, invoke -> invoke.id() == 2)))
        .containsExactly("2 reopen", "1 2");
  }

  @Test
  void eachCallOfARaceGoesAloneAndTheLastOneLeftRacesNoMore() {
    Scenario start = scenario(hours(2), race(Mode.FREE, append(1), append(2)), REOPEN);

    assertThat(outlines(Dropping.singles(start)))
        .containsExactly("free{1 2} reopen", "2h 2 reopen", "2h 1 reopen", "2h free{1 2}");
    assertThat(outlines(Dropping.singlesButLast(start)))
        .containsExactly("free{1 2} reopen", "2h 2 reopen", "2h 1 reopen");
  }

  @Test
  void eachStrikeGoesAloneAndItsCallStays() {
    Scenario start =
        scenario(struck(append(1), Fault.CRASH, 1), append(2), struck(append(3), Fault.REFUSE, 1));

    assertThat(outlines(Dropping.strikes(start))).containsExactly("1 2 3!", "1! 2 3");
  }

  @Test
  void everyPairGoesOnlyInACaseOfFourToSevenSteps() {
    assertThat(outlines(Dropping.pairs(appends(4))))
        .containsExactly("3 4", "2 4", "2 3", "1 4", "1 3", "1 2");
    assertThat(Dropping.pairs(appends(7))).hasSize(21);
    assertThat(Dropping.pairs(appends(3))).isEmpty();
    assertThat(Dropping.pairs(appends(8))).isEmpty();
  }

  @Test
  void aBulkWriteStandsInForAnotherWriteOnlyInAShortCase() {
    Invoke bulk = append(1).withCount(5);

    assertThat(outlines(Dropping.intoCounts(scenario(bulk, append(2), history(3), history(4)))))
        .containsExactly("1x4 3 4", "1x6 3 4", "1x7 3 4");
    assertThat(Dropping.intoCounts(appends(7).replacing(bulk))).hasSize(18);
    assertThat(Dropping.intoCounts(appends(8).replacing(bulk))).isEmpty();
  }
}
