package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.ALICE;
import static dev.recallcheck.internal.shrink.Cases.BOB;
import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.TOOL_CALL;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.as;
import static dev.recallcheck.internal.shrink.Cases.gated;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.hours;
import static dev.recallcheck.internal.shrink.Cases.last;
import static dev.recallcheck.internal.shrink.Cases.message;
import static dev.recallcheck.internal.shrink.Cases.race;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.search;
import static dev.recallcheck.internal.shrink.Cases.struck;
import static dev.recallcheck.internal.shrink.Cases.tagged;
import static dev.recallcheck.internal.shrink.Cases.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The one order of "simpler". */
class ComplexityTest {
  private static void assertEverLessSimple(Scenario... scenarios) {
    assertThat(Stream.of(scenarios).map(Complexity::of).toList())
        .isSorted()
        .doesNotHaveDuplicates();
  }

  private static void assertEverLessSimple(Step... steps) {
    assertEverLessSimple(Stream.of(steps).map(step -> scenario(step)).toArray(Scenario[]::new));
  }

  @Test
  void stepsWeighMostThenFreeThreadsThenRacesThenTextsWithoutAToken() {
    assertEverLessSimple(
        scenario(whole(1, ConversationOperation.POP), append(2).withCount(99)),
        scenario(append(1, ALICE, "hi"), append(2, ALICE, "hi")),
        scenario(race(Mode.GATED, append(1, ALICE, "hi"), append(2))),
        scenario(race(Mode.FREE, append(1), append(2))),
        scenario(history(1), history(2), history(3)));
  }

  @Test
  void onlyThoseMakeTheOutline() {
    Complexity plain = Complexity.of(scenario(append(1)));

    assertThat(plain.outlineBelow(Complexity.of(scenario(append(1, ALICE, "hi"))))).isTrue();
    assertThat(plain.outlineBelow(Complexity.of(scenario(whole(1, ConversationOperation.POP)))))
        .isFalse();
  }

  @Test
  void operationsWeighMoreThanClientsAndClientsMoreThanItems() {
    assertEverLessSimple(
        history(1).withClient(3),
        append(1),
        append(1, message(1), message(2)),
        append(1).withCount(9),
        append(1).withClient(1),
        append(1).withClient(1).withSplit(true),
        whole(1, ConversationOperation.CLEAR));
  }

  @Test
  void aMilderFaultAndAnEarlierRequestAreSimpler() {
    assertEverLessSimple(
        REOPEN, new Step.Disrupt(Fault.RESTART, null), new Step.Disrupt(Fault.KILL, null));
    assertEverLessSimple(
        struck(append(1), Fault.DROP_REPLY, 1),
        struck(append(1), Fault.DROP_REPLY, 2),
        struck(append(1), Fault.CRASH, 1));
  }

  @Test
  void fewerContextSwitchesAreSimplerHoweverLongTheSchedule() {
    Invoke[] two = {append(1), append(2).withClient(1)};

    assertEverLessSimple(
        gated(List.of(1, 1, 1, 2, 2), two),
        gated(List.of(1, 2, 1), two),
        gated(List.of(1, 2, 1, 2), two));
  }

  @Test
  void shorterValuesAndStandardIdsAreSimpler() {
    assertEverLessSimple(
        append(1),
        append(1, new Message("system", "m1", Map.of())),
        append(1, ALICE, "m1 x"),
        tagged(1, Map.of("a", 1L)),
        append(1, new Caller("u", "s1", null), "m1"),
        append(1, new Caller("user", "s1", null), "m1"),
        append(1, TOOL_CALL));
    assertEverLessSimple(scenario(append(1), append(2)), scenario(append(1), as(BOB, append(2))));
  }

  @Test
  void aReadThatAsksForLessIsSimpler() {
    assertEverLessSimple(last(1, 1), last(1, 2));
    assertEverLessSimple(
        search(1, new Query("m1", 1)),
        search(1, new Query("m1", 1, List.of(), 0.5)),
        search(1, new Query("m1", 3)),
        search(1, new Query("m1", 1, List.of(new Condition("a", Comparison.EQ, 1L)), null)));
  }

  @Test
  void aShorterMoveOfTheClockIsSimpler() {
    assertEverLessSimple(hours(1), hours(2));
  }
}
