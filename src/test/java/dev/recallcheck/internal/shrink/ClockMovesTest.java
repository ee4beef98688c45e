package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.hours;
import static dev.recallcheck.internal.shrink.Cases.outlines;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.struck;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step.Invoke;
import org.junit.jupiter.api.Test;

/** How the moves of the clock become fewer and rounder. */
class ClockMovesTest {
  private static final ClockMoves LASTING =
      new ClockMoves(Contracts.defaults(Operations.CONVERSATION));
  private static final ClockMoves EXPIRING =
      new ClockMoves(Contracts.parse("memory: conversation\nttl: 20h\nrefreshOn: [write]", "test"));
  private static final Invoke CUT_OFF = struck(append(1), Fault.CRASH, 2);

  @Test
  void twoMovesBecomeTheirSumInThePlaceOfEither() {
    assertThat(
            outlines(
                ClockMoves.merged(scenario(hours(1), append(1), hours(2), append(2), hours(4)))))
        .containsExactly("1 3h 2 4h", "3h 1 2 4h", "1h 1 2 6h", "1h 1 6h 2");
  }

  @Test
  void aMoveBecomesOneJustPastTheTimeToLiveOrElseARoundOne() {
    Scenario start = scenario(append(1), hours(77));

    assertThat(outlines(EXPIRING.rounded(start))).containsExactly("1 21h");
    assertThat(outlines(LASTING.rounded(start)))
        .containsExactly("1 1m", "1 1h", "1 1d", "1 8d", "1 31d");
  }

  @Test
  void aStruckCallIsTriedAloneWithTimeToExpireIfThatIsShorter() {
    Scenario start = scenario(append(2), CUT_OFF, hours(30), history(3));

    assertThat(outlines(EXPIRING.afterHalfDone(start))).containsExactly("1! 21h");
    assertThat(EXPIRING.afterHalfDone(scenario(CUT_OFF, hours(30), history(3)))).isEmpty();
    assertThat(EXPIRING.afterHalfDone(scenario(append(2), CUT_OFF, REOPEN, history(3)))).isEmpty();
    assertThat(LASTING.afterHalfDone(start)).isEmpty();
  }
}
