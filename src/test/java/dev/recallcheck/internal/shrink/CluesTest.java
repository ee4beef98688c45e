package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.ALICE;
import static dev.recallcheck.internal.shrink.Cases.BOB;
import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.as;
import static dev.recallcheck.internal.shrink.Cases.byId;
import static dev.recallcheck.internal.shrink.Cases.ended;
import static dev.recallcheck.internal.shrink.Cases.failure;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.hours;
import static dev.recallcheck.internal.shrink.Cases.last;
import static dev.recallcheck.internal.shrink.Cases.numbered;
import static dev.recallcheck.internal.shrink.Cases.outlines;
import static dev.recallcheck.internal.shrink.Cases.put;
import static dev.recallcheck.internal.shrink.Cases.race;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.showing;
import static dev.recallcheck.internal.shrink.Cases.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Hit;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.check.Violations;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a wrong answer suggests to try first. */
class CluesTest {
  private static final Invoke READ = history(9);
  private static final Scenario THREE = scenario(append(1), append(2), append(3), READ);

  private static Clues clues(Scenario scenario, Anomaly anomaly, String blamed, Call witness) {
    return Clues.in(failure(scenario, anomaly, blamed, witness)).orElseThrow();
  }

  private static List<Integer> suspects(
      Scenario scenario, String blamed, List<String> allowed, Call witness) {
    Verdict.Violation violation =
        Violations.of(Anomaly.LEAK, blamed, witness).with(WrongAnswer.expected(allowed.stream()));
    Clues clues = Clues.in(new Failure(scenario, violation)).orElseThrow();
    return scenario.invokes().stream().filter(clues::suspects).map(Invoke::id).toList();
  }

  private static List<String> guesses(Scenario scenario, Anomaly anomaly, String token) {
    return outlines(clues(scenario, anomaly, token, showing(READ)).guesses().distinct());
  }

  @Test
  void theSuspectIsTheLastWriteThatIsNamedElseMissingElseExtraElseAllowed() {
    assertThat(suspects(THREE, "m2 after m1", List.of("m3"), showing(READ))).containsExactly(2, 9);
    assertThat(suspects(THREE, "", List.of("m1", "m2"), showing(READ, "m2", "m3")))
        .containsExactly(1, 9);
    assertThat(suspects(THREE, "", List.of("m3"), showing(READ, "m2", "m3"))).containsExactly(2, 9);
    assertThat(suspects(THREE, "", List.of("m1", "m2"), showing(READ, "m2", "m1")))
        .containsExactly(2, 9);
    assertThat(suspects(THREE, "", List.of(), showing(READ))).containsExactly(9);
  }

  @Test
  void anItemThatCameBackChangedPointsToItsWrite() {
    Invoke list = whole(9, RecordOperation.LIST);
    Answer hits =
        new Answer.Hits(List.of(new Hit(numbered(1).withText("m1 x")), new Hit(numbered(2))));

    assertThat(suspects(THREE, "", List.of(), showing(READ, "m1 x", "m2"))).containsExactly(1, 9);
    assertThat(
            suspects(
                scenario(put(1), put(2), list), "", List.of(), ended(list, new Outcome.Ok(hits))))
        .containsExactly(1, 9);
  }

  @Test
  void aTextThatManyWroteIsBlamedOnTheReadersOwnWrite() {
    Scenario start = scenario(append(1, ALICE, "hi"), append(2, BOB, "hi"), READ);

    assertThat(suspects(start, "", List.of(), showing(READ, "hi"))).containsExactly(1, 9);
  }

  @Test
  void aClosingReadThatShowsTheAnomalyIsAStepOfEveryGuess() {
    Call closing = showing(history(Call.CLOSING));

    assertThat(
            outlines(
                clues(scenario(append(1), append(2)), Anomaly.LEAK, "m1", closing)
                    .guesses()
                    .distinct()))
        .containsExactly("1 3", "1 2 3");
  }

  @Test
  void theGuessesGrowFromTheSuspectsToAllWrites() {
    Scenario start =
        scenario(
            hours(1),
            as(BOB, whole(1, ConversationOperation.CLEAR)),
            append(2),
            append(3),
            history(4),
            REOPEN,
            as(BOB, append(5)),
            as(BOB, whole(6, ConversationOperation.CLEAR)),
            READ);

    assertThat(guesses(start, Anomaly.LOST_WRITE, "m3"))
        .containsExactly(
            "3 9",
            "3 reopen 9",
            "3 6 9",
            "2 3 9",
            "3 5 6 9",
            "1h 2 3 reopen 9",
            "1h 1 2 3 reopen 5 6 9");
    assertThat(guesses(start, Anomaly.CORRUPTION, "m3")).doesNotContain("3 6 9");
  }

  @Test
  void aWriteIsNearARecordOnlyIfItHasItsUserAndItsId() {
    Invoke get = byId(9, RecordOperation.GET, "r4");
    Scenario start =
        scenario(
            put(1),
            as(BOB, put(2, numbered(4).withText("m2"))),
            byId(3, RecordOperation.DELETE, "r4"),
            put(4),
            get);

    assertThat(outlines(clues(start, Anomaly.LEAK, "m4", showing(get)).guesses().distinct()))
        .containsExactly("4 9", "3 4 9", "1 2 3 4 9");
  }

  @Test
  void aMissedExpiryIsNeverGuessedWithoutAMoveOfTheClock() {
    Scenario start = scenario(append(1), hours(2), whole(2, ConversationOperation.POP), READ);

    assertThat(guesses(start, Anomaly.MISSED_EXPIRY, "m1")).containsExactly("1 2h 9", "1 2h 2 9");
    assertThat(guesses(start, Anomaly.EARLY_EXPIRY, "m1"))
        .containsExactly("1 2h 9", "1 2 9", "1 2h 2 9");
  }

  @Test
  void aRaceWithASuspectStaysWhole() {
    Scenario start = scenario(append(1), race(Mode.GATED, append(2), history(3)), READ);

    assertThat(guesses(start, Anomaly.LEAK, "m2")).startsWith("gated{2 3} 9");
  }

  @Test
  void aBulkWriteIsCutToOneItemMoreThanTheAnswerHadAndToAsMany() {
    Scenario start = scenario(append(1), append(2).withCount(50), READ);
    Scenario two = scenario(append(1).withCount(2), READ);

    assertThat(
            outlines(
                clues(start, Anomaly.LOST_WRITE, "", showing(READ, "a", "b", "c")).counts(start)))
        .containsExactly("1 2x3 9", "1 2x2 9");
    assertThat(outlines(clues(two, Anomaly.LOST_WRITE, "", showing(READ)).counts(two)))
        .containsExactly("1 9");
    assertThat(clues(two, Anomaly.REORDER, "", showing(READ, "a", "b")).counts(two)).isEmpty();
  }

  @Test
  void aWrongReadNeedsAWriteUnlessItAloneShowsWhatAnEarlierScenarioLeft() {
    Clues empty = clues(THREE, Anomaly.LOST_WRITE, "", showing(READ));
    Clues shown = clues(THREE, Anomaly.LEAK, "", showing(READ, "m1"));

    assertThat(empty.rulesOut(scenario(READ))).isTrue();
    assertThat(empty.rulesOut(scenario(append(1), READ))).isFalse();
    assertThat(shown.rulesOut(scenario(READ))).isFalse();
    assertThat(shown.rulesOut(scenario(REOPEN, READ))).isTrue();
    assertThat(shown.rulesOut(scenario(last(9, 1)))).isTrue();
  }

  @Test
  void anErrorAWrongWriteOrAForeignTextRulesNothingOut() {
    Scenario noWrite = scenario(REOPEN, READ);

    assertThat(
            Stream.of(
                    ended(READ, new Outcome.Threw("no")),
                    showing(append(3)),
                    showing(READ, "m77"),
                    showing(whole(9, ConversationOperation.POP)))
                .map(witness -> clues(THREE, Anomaly.ERROR, "", witness).rulesOut(noWrite)))
        .containsExactly(false, false, false, true);
  }
}
