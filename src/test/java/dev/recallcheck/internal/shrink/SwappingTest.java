package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.ALICE;
import static dev.recallcheck.internal.shrink.Cases.BOB;
import static dev.recallcheck.internal.shrink.Cases.OFFERS_ALL;
import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.as;
import static dev.recallcheck.internal.shrink.Cases.byId;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.invoke;
import static dev.recallcheck.internal.shrink.Cases.message;
import static dev.recallcheck.internal.shrink.Cases.numbered;
import static dev.recallcheck.internal.shrink.Cases.outlines;
import static dev.recallcheck.internal.shrink.Cases.put;
import static dev.recallcheck.internal.shrink.Cases.putAll;
import static dev.recallcheck.internal.shrink.Cases.race;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.search;
import static dev.recallcheck.internal.shrink.Cases.struck;
import static dev.recallcheck.internal.shrink.Cases.update;
import static dev.recallcheck.internal.shrink.Cases.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which plainer operation or fault takes the place of another. */
class SwappingTest {
  private static final Swapping SWAPPING = new Swapping(OFFERS_ALL);

  /** What is tried in the place of the first step. */
  private static Stream<Invoke> insteadOfFirst(Step... steps) {
    Invoke first = scenario(steps).invokes().get(0);
    return SWAPPING
        .operations(scenario(steps))
        .map(each -> each.invokes().get(0))
        .filter(other -> !other.equals(first));
  }

  @Test
  void aConversationsOperationBecomesEachPlainerOne() {
    List<Message> messages = List.of(message(1));
    Invoke replaceIf = invoke(1, Operations.replace(ALICE, List.of(), messages)).withCount(3);

    assertThat(insteadOfFirst(replaceIf))
        .containsExactly(
            history(1),
            whole(1, ConversationOperation.CLEAR),
            invoke(1, Operations.replace(ALICE, null, messages)).withCount(3),
            append(1).withCount(3));
    assertThat(insteadOfFirst(whole(1, ConversationOperation.CLEAR)))
        .containsExactly(history(1), append(1, message(1001)));
    assertThat(insteadOfFirst(history(1))).isEmpty();
  }

  @Test
  void aWriteBecomesOneReadOnlyAtTheEndOrInARace() {
    assertThat(insteadOfFirst(put(1))).containsExactly(whole(1, RecordOperation.LIST));
    assertThat(insteadOfFirst(race(Mode.FREE, put(1), put(2)), put(3)))
        .containsExactly(whole(1, RecordOperation.LIST));
    assertThat(insteadOfFirst(put(1), put(2))).isEmpty();
  }

  @Test
  void aSearchBecomesAListAndAGetStays() {
    assertThat(insteadOfFirst(search(1, new Query("m1", 1)), put(2)))
        .containsExactly(whole(1, RecordOperation.LIST));
    assertThat(insteadOfFirst(byId(1, RecordOperation.GET, "r1"))).isEmpty();
  }

  @Test
  void onlyOperationsThatTheLayerOffersAreSwappedIn() {
    Swapping gets =
        new Swapping(new Profile(Set.of(RecordOperation.PUT, RecordOperation.GET), Set.of()));

    assertThat(gets.operations(scenario(put(1))))
        .containsExactly(scenario(byId(1, RecordOperation.GET, "r1")));
  }

  @Test
  void anyOtherWriteOfRecordsBecomesAPutOfWhatItCarried() {
    Map<String, Object> tag = Map.of("a", 1L);

    assertThat(
            insteadOfFirst(putAll(1, numbered(1), numbered(2), numbered(3)).withCount(2), REOPEN))
        .containsExactly(put(1).withCount(4));
    assertThat(insteadOfFirst(update(1, "m1", tag), REOPEN))
        .containsExactly(put(1, numbered(1).withMetadata(tag)));
    assertThat(insteadOfFirst(whole(1, RecordOperation.DELETE_ALL), put(5)))
        .containsExactly(put(1, new MemoryRecord("r5", "m1001")));
  }

  @Test
  void aWriteOfAnotherCallerThanTheFirstBecomesItsRead() {
    Invoke read = as(BOB, history(3));

    assertThat(SWAPPING.looks(scenario(append(1), as(BOB, append(2)).withCount(4), read)))
        .containsExactly(scenario(append(1), as(BOB, history(2)), read));
  }

  @Test
  void aSwapIsTriedWithEachTwoCallsOfARaceAloneAndWithEachStepLess() {
    Scenario start =
        scenario(append(1), race(Mode.GATED, append(2), whole(3, ConversationOperation.CLEAR)));

    assertThat(outlines(SWAPPING.operationsAndDrop(start)))
        .containsExactly("explored{2 3}", "explored{2 3}", "1 3", "1 2");
    assertThat(SWAPPING.operationsAndDrop(start).findFirst())
        .contains(scenario(race(Mode.EXPLORED, append(2), append(3, message(1003)))));
  }

  @Test
  void ofSeveralWritesThatCanBeSwappedAllAreTriedAtOnceAndEachAlone() {
    Invoke clear = whole(2, ConversationOperation.CLEAR);
    Invoke pop = whole(3, ConversationOperation.POP);
    Invoke forClear = append(2, message(1002));
    Invoke forPop = append(3, message(1003));

    assertThat(SWAPPING.operationsAndDrop(scenario(append(1), clear, pop)))
        .containsSubsequence(
            scenario(forClear, forPop), scenario(forClear, pop), scenario(clear, forPop));
  }

  @Test
  void aSwapWithADropIsTriedOnlyInACaseOfUpToSixSteps() {
    Scenario six = scenario(append(1), append(2), append(3), append(4), append(5), append(6));

    assertThat(SWAPPING.operationsAndDrop(six)).hasSize(6);
    assertThat(SWAPPING.operationsAndDrop(six.plus(0, history(7).operation()))).isEmpty();
  }

  @Test
  void aStrikeMovesToEachOfTheFirstFiveRequestsBeforeItsOwn() {
    assertThat(Swapping.faults(scenario(struck(append(1), Fault.REFUSE, 3), append(2))))
        .map(each -> each.invokes().get(0).strike())
        .containsExactly(new Step.Strike(Fault.REFUSE, 1), new Step.Strike(Fault.REFUSE, 2));
    assertThat(Swapping.faults(scenario(struck(append(1), Fault.REFUSE, 40)))).hasSize(5);
  }

  @Test
  void aKillBecomesARestartAndARestartOrACrashAReopen() {
    Step kill = new Step.Disrupt(Fault.KILL, null);
    Step restart = new Step.Disrupt(Fault.RESTART, null);

    assertThat(
            outlines(Swapping.faults(scenario(struck(append(1), Fault.CRASH, 1), kill, restart))))
        .containsExactly("reopen kill restart", "1! restart restart", "1! kill reopen");
  }
}
