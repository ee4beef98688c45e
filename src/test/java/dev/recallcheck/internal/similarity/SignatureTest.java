package dev.recallcheck.internal.similarity;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.GET;
import static dev.recallcheck.internal.shrink.Cases.ALICE;
import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.byId;
import static dev.recallcheck.internal.shrink.Cases.failure;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.hours;
import static dev.recallcheck.internal.shrink.Cases.outlines;
import static dev.recallcheck.internal.shrink.Cases.race;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.search;
import static dev.recallcheck.internal.shrink.Cases.struck;
import static dev.recallcheck.internal.shrink.Cases.tagged;
import static dev.recallcheck.internal.shrink.Cases.whole;
import static dev.recallcheck.internal.shrink.Cases.written;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** When two failures are taken for one bug. */
class SignatureTest {
  private static final Step APPENDS = race(Mode.GATED, append(1), append(2));
  private static final Step APPEND_AND_CLEAR =
      race(Mode.GATED, append(1), whole(2, ConversationOperation.CLEAR));
  private static final Step READS = race(Mode.GATED, history(1), history(2));

  private static Signature of(Anomaly anomaly, Step... steps) {
    return Signature.of(failure(scenario(steps), anomaly, "wrong", null));
  }

  private static Signature error(String summary, Step step) {
    return Signature.of(Anomaly.ERROR, "", summary, scenario(step));
  }

  @Test
  void aCaseExplainsAFailureOfItsAnomalyThatHasAllItsIngredients() {
    Signature small = of(Anomaly.LOST_WRITE, append(1), REOPEN);
    Signature large =
        of(Anomaly.LOST_WRITE, append(1), whole(2, ConversationOperation.POP), REOPEN);

    assertThat(small.explains(large)).isTrue();
    assertThat(large.explains(small)).isFalse();
    assertThat(small.explains(of(Anomaly.CORRUPTION, append(1), REOPEN))).isFalse();
    assertThat(small.explains(of(Anomaly.LOST_WRITE, append(1), hours(1)))).isFalse();
  }

  @Test
  void twoCasesAreTwinsIfEitherExplainsTheOther() {
    Signature small = of(Anomaly.LEAK, append(1), history(2));
    Signature large = of(Anomaly.LEAK, append(1), REOPEN);

    assertThat(small.isTwinOf(large)).isTrue();
    assertThat(large.isTwinOf(small)).isTrue();
    assertThat(large.isTwinOf(of(Anomaly.LEAK, hours(1)))).isFalse();
  }

  @Test
  void aWriteThatIsCutIntoExplainsWhateverHalfAWriteCanLookLike() {
    for (Step cutInto : List.of(APPENDS, struck(append(1), Fault.CRASH, 1))) {
      assertThat(of(Anomaly.LOST_WRITE, cutInto).explains(of(Anomaly.REORDER, cutInto))).isTrue();
      assertThat(of(Anomaly.LOST_WRITE, cutInto).explains(of(Anomaly.LEAK, cutInto))).isFalse();
      assertThat(of(Anomaly.LEAK, cutInto).explains(of(Anomaly.REORDER, cutInto))).isFalse();
    }
  }

  @Test
  void aWriteThatFailsBesideItselfExplainsItsRaceWithAnyWrite() {
    Signature unguarded = of(Anomaly.LOST_WRITE, APPENDS);
    Signature withClear = of(Anomaly.LOST_WRITE, APPEND_AND_CLEAR);
    Signature withRead = of(Anomaly.LOST_WRITE, race(Mode.GATED, append(1), history(2)));

    assertThat(unguarded.explains(withClear)).isTrue();
    assertThat(unguarded.explains(withRead)).isFalse();
    assertThat(
            withClear.explains(
                of(Anomaly.LOST_WRITE, APPENDS, whole(3, ConversationOperation.CLEAR))))
        .isFalse();
    assertThat(of(Anomaly.LOST_WRITE, READS).explains(withRead)).isFalse();
  }

  @Test
  void oneExceptionInTwoRacesIsOneBugWhateverTheCallsAndTheNames() {
    Signature first = error("append threw Busy: ns-chat on port 6379", APPEND_AND_CLEAR);

    assertThat(first.explains(error("history threw Busy: ns-log on port 41", READS))).isTrue();
    assertThat(first.explains(error("history threw Closed", READS))).isFalse();
    assertThat(first.explains(error("history threw Busy: ns-log on port 41", REOPEN))).isFalse();
    assertThat(error("append threw Busy", REOPEN).explains(error("append threw Busy", READS)))
        .isFalse();
  }

  /** What is left of the steps once the bug of the minimal case is steered around. */
  private static Scenario avoiding(Step minimal, Step... steps) {
    return of(Anomaly.LOST_WRITE, minimal).avoidedIn(scenario(steps));
  }

  private static Invoke holding(Object value) {
    return tagged(1, Collections.singletonMap("a", value));
  }

  @Test
  void aBugOfOneSortOfValueIsAvoidedAndTheOtherSortsStay() {
    List<Object> odd =
        Arrays.asList(List.of(), List.of(1L), Map.of("a", 1L), null, (1L << 53) + 1, 0.12345678901);
    Map<String, Object> all =
        new LinkedHashMap<>(Map.of("high", 1L << 53, "low", -(1L << 53), "short", 0.1234567891));
    odd.forEach(value -> all.put("key" + odd.indexOf(value), value));

    for (Object value : odd) {
      Map<String, Object> rest = new LinkedHashMap<>(all);
      rest.values().remove(value);
      assertThat(avoiding(holding(value), tagged(1, all))).isEqualTo(scenario(tagged(1, rest)));
    }
    assertThat(avoiding(holding(Long.MAX_VALUE), holding(Long.MIN_VALUE)))
        .isEqualTo(scenario(append(1)));
    assertThat(avoiding(holding(1L), tagged(1, all))).isEqualTo(scenario(append(1)));
  }

  @Test
  void everyKeyButAAndBIsOdd() {
    assertThat(avoiding(tagged(1, Map.of("x", 1L)), tagged(1, Map.of("a", 1L, "b", 2L, "c", 3L))))
        .isEqualTo(scenario(tagged(1, Map.of("a", 1L, "b", 2L))));
  }

  @Test
  void aBugOfOneSortOfTextIsAvoidedAndTheOtherSortsStay() {
    Invoke texts = append(1, Message.of(" "), Message.of("hi"), Message.of("m3 x"));

    assertThat(
            Stream.of("", "yes", "m1 y")
                .map(text -> written(avoiding(append(1, ALICE, text), texts))))
        .containsExactly(
            List.of("m1000001", "hi", "m3 x"),
            List.of("m1000001", "m1000002", "m3 x"),
            List.of(" ", "hi", "m3"));
  }

  @Test
  void aBugOfOneSortOfIdIsAvoidedByANeutralIdThatIsNotInUse() {
    Step[] gets =
        Stream.of("x ", "x*", "r1", "r1007", "id100")
            .map(id -> byId(1, GET, id))
            .toArray(Step[]::new);

    assertThat(Stream.of(" y", "y?", "y"))
        .map(
            id ->
                avoiding(byId(1, GET, id), gets).operations().stream()
                    .map(get -> get.ids().get(0))
                    .toList())
        .containsExactly(
            List.of("id101", "x*", "r1", "r1007", "id100"),
            List.of("x ", "id101", "r1", "r1007", "id100"),
            List.of("id101", "id102", "r1", "r1007", "id100"));
  }

  @Test
  void aFilterAndAScoreAreAvoidedApart() {
    List<Condition> filter = List.of(new Condition("a", Comparison.EQ, 1L));
    Invoke both = search(1, new Query("m1", 2, filter, 0.5));
    Invoke filtered = search(1, new Query("m1", 2, filter, null));
    Invoke scored = search(1, new Query("m1", 2, List.of(), 0.5));

    assertThat(avoiding(filtered, both)).isEqualTo(scenario(scored));
    assertThat(avoiding(scored, both)).isEqualTo(scenario(filtered));
  }

  @Test
  void aWriteIsBulkFromTenItemsOn() {
    assertThat(avoiding(append(1).withCount(50), append(1).withCount(9), append(2).withCount(10)))
        .isEqualTo(scenario(append(1).withCount(9), append(2)));
  }

  @Test
  void aBugOfOneSortOfEventIsAvoidedAndTheOtherSortsStay() {
    Step[] events = {
      new Step.Disrupt(Fault.UPGRADE_LAYER, null),
      new Step.Disrupt(Fault.KILL, null),
      REOPEN,
      hours(1)
    };

    assertThat(outlines(Stream.of(events).map(event -> avoiding(event, events))))
        .containsExactly(
            "kill reopen 1h",
            "upgrade-layer reopen 1h",
            "upgrade-layer kill 1h",
            "upgrade-layer kill reopen");
  }

  @Test
  void aStrikeOrAnOperationIsAvoidedOnlyForItsType() {
    Invoke pop = whole(2, ConversationOperation.POP);
    Step[] steps = {struck(append(1), Fault.CRASH, 1), struck(pop, Fault.CRASH, 1)};

    assertThat(outlines(Stream.of(avoiding(steps[1], steps), avoiding(pop, steps))))
        .containsExactly("1! 2", "1!");
  }

  @Test
  void aRaceIsAvoidedOnlyIfTheBugsTypesMeetInIt() {
    Step withRead = race(Mode.FREE, append(1), history(2));
    Step withPop = race(Mode.FREE, append(3), whole(4, ConversationOperation.POP));

    assertThat(
            outlines(
                Stream.of(withRead, APPENDS, READS).map(bug -> avoiding(bug, withRead, withPop))))
        .containsExactly("1 2 free{3 4}", "free{1 2} 3 4", "free{1 2} free{3 4}");
  }

  @Test
  void onlyTheRarestThingThatABugNeedsIsAvoidedAndOnlyWhereAllAreThere() {
    Signature bug = of(Anomaly.LOST_WRITE, holding(List.of()), REOPEN);
    Invoke write = tagged(1, Map.of("a", List.of(), "b", 1L));

    assertThat(bug.avoidedIn(scenario(write, REOPEN)))
        .isEqualTo(scenario(tagged(1, Map.of("b", 1L)), REOPEN));
    assertThat(bug.avoidedIn(scenario(write))).isEqualTo(scenario(write));
    assertThat(avoiding(append(1), write, history(2))).isEqualTo(scenario(write, history(2)));
  }

  @Test
  void aBugThatNeedsASecondFaultIsNotOneThatNeedsOnlyTheFirst() {
    Step.Strike first = new Step.Strike(Fault.REFUSE, 1);
    Scenario once = scenario(append(1).withStrike(first));
    Scenario twice = scenario(append(1).withStrike(first.followedBy(first.at(2))));
    Signature bug = Signature.of(Anomaly.LOST_WRITE, "", "", twice);

    assertThat(bug.explains(Signature.of(Anomaly.LOST_WRITE, "", "", once))).isFalse();
    assertThat(bug.avoidedIn(twice)).isEqualTo(once);
    assertThat(CaseKey.of(Anomaly.LOST_WRITE, twice))
        .isNotEqualTo(CaseKey.of(Anomaly.LOST_WRITE, once));
  }
}
