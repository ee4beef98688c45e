package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.POP;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.DELETE_ALL;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.GET;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.LIST;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.PUT;
import static dev.recallcheck.internal.shrink.Cases.ALICE;
import static dev.recallcheck.internal.shrink.Cases.BOB;
import static dev.recallcheck.internal.shrink.Cases.OFFERS_ALL;
import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.TOOL_CALL;
import static dev.recallcheck.internal.shrink.Cases.TOOL_RESULT;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.as;
import static dev.recallcheck.internal.shrink.Cases.byId;
import static dev.recallcheck.internal.shrink.Cases.ended;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.hours;
import static dev.recallcheck.internal.shrink.Cases.invoke;
import static dev.recallcheck.internal.shrink.Cases.last;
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
import static dev.recallcheck.internal.shrink.Cases.written;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.UsualForm;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import dev.recallcheck.internal.similarity.Signature;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which steps, operations and faults a shrunk case has. */
class ShrunkStepsTest {
  private static final Step KILL = new Step.Disrupt(Fault.KILL, null);
  private static final Step RESTART = new Step.Disrupt(Fault.RESTART, null);
  private static final Invoke CRASHED = struck(append(1), Fault.CRASH, 1);

  private final Oracle oracle = new Oracle();

  private static Step[] appends(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(id -> append(id)).toArray(Step[]::new);
  }

  private static Invoke replaceIf(Message... messages) {
    return invoke(1, Operations.replace(ALICE, List.of(message(7)), List.of(messages)));
  }

  @Test
  void aStrikeGoesAndItsCallStays() {
    Invoke refused = struck(append(2), Fault.REFUSE, 1);
    oracle.assertReaches(scenario(CRASHED, refused), append(1), refused);
  }

  @Test
  void anyOneFaultOfACallGoesAndAnyOneComesEarlier() {
    Step.Strike first = new Step.Strike(Fault.REFUSE, 1);
    Step.Strike second = new Step.Strike(Fault.DROP_REQUEST, 3);
    Step.Strike third = new Step.Strike(Fault.DROP_REPLY, 4);
    Invoke start = append(1).withStrike(first.followedBy(second).followedBy(third));

    for (Step.Strike left :
        List.of(
            second.followedBy(third),
            second.followedBy(third).at(1),
            first.followedBy(third),
            first.followedBy(third.at(3)),
            first.followedBy(second),
            first.followedBy(second.at(2)).followedBy(third.at(3)))) {
      oracle.assertReaches(start, append(1).withStrike(left));
    }
  }

  @Test
  void twoStepsThatOnlyMatterTogetherGoTogetherInAShortCase() {
    oracle.assertReaches(scenario(appends(4)), append(2), append(4));
    Predicate<String> withoutTwo = outline -> outline.startsWith("2 4 5 6 7");
    assertThat(outlines(oracle.triedOn(appends(7)).stream())).anyMatch(withoutTwo);
    assertThat(outlines(oracle.triedOn(appends(8)).stream())).noneMatch(withoutTwo);
  }

  @Test
  void aBulkWriteGrowsToStandInForAnotherWrite() {
    for (int count : List.of(6, 7)) {
      oracle.assertReaches(
          scenario(append(1).withCount(5), whole(2, POP), REOPEN),
          append(1).withCount(count),
          REOPEN);
    }
  }

  @Test
  void aStruckCallStaysAloneWithTimeToExpire() {
    oracle.contract = Contracts.parse("memory: conversation\nttl: 20h\nrefreshOn: [write]", "test");
    oracle.assertReaches(scenario(append(2), CRASHED, hours(3), history(3)), CRASHED, hours(21));
    assertThat(oracle.triedOn(append(2), CRASHED, REOPEN, history(3)))
        .noneMatch(Scenario::movesClock);
  }

  @Test
  void twoClockMovesBecomeTheirSumInThePlaceOfEither() {
    Scenario start = scenario(hours(1), append(1), hours(2));
    oracle.assertReaches(start, append(1), hours(3));
    oracle.assertReaches(start, hours(3), append(1));
  }

  @Test
  void aWriteTakesTheNextOneOfItsUserAsCopiesOrAsItsMessages() {
    Scenario start = scenario(append(1), REOPEN, append(3, message(3), message(4)).withCount(5));
    oracle.assertReaches(start, append(1).withCount(7), REOPEN);
    oracle.assertReaches(start, append(1, message(1), message(3), message(4)).withCount(5), REOPEN);
    Invoke bobs = as(BOB, put(2));
    Invoke edit = update(3, "m3", null);
    oracle.assertReaches(scenario(put(1), bobs, edit, put(4)), put(1).withCount(2), bobs, edit);
  }

  @Test
  void aToolCallIsNeverCopiedAndItsResultNeverStaysWithoutIt() {
    oracle.assertReaches(
        scenario(append(1, TOOL_CALL), append(2, TOOL_RESULT)), append(1, TOOL_CALL, TOOL_RESULT));
    assertThat(oracle.runs).noneMatch(run -> written(run).contains("m8x2"));
    assertThat(oracle.triedOn(append(1, TOOL_CALL, message(1)).withCount(3)))
        .noneMatch(run -> written(run).contains("m8x2"));
    assertThat(oracle.triedOn(append(1, TOOL_CALL, TOOL_RESULT, message(1))))
        .map(Scenario::operations)
        .flatMap(operations -> operations)
        .map(Operation::messages)
        .noneMatch(messages -> messages.contains(TOOL_RESULT) && !messages.contains(TOOL_CALL));
  }

  @Test
  void aWriteLosesItsItemsAndStaysWhatItWas() {
    Invoke three = append(1, message(1), message(2), message(3));
    oracle.assertReaches(three.withCount(9), append(1));
    oracle.assertReaches(three.withCount(9), three);
    oracle.assertReaches(putAll(1, numbered(1), numbered(2)), putAll(1, numbered(2)));
    oracle.assertReaches(replaceIf(message(1), message(2)), replaceIf(message(2)));
  }

  @Test
  void aBulkWriteMakesUpForALostItemWithACopy() {
    oracle.assertReaches(append(1, message(1), message(2)).withCount(4), append(1).withCount(5));
  }

  @Test
  void aCountIsFoundByBinarySearch() {
    assertThat(oracle.shrink(scenario(append(1).withCount(1000)), run -> written(run).size() > 300))
        .isEqualTo(scenario(append(1).withCount(301)));
    assertThat(oracle.runs).hasSizeLessThanOrEqualTo(20);
  }

  @Test
  void aStepThatWasNeededIsTriedAgainOnceABulkWriteIsShorter() {
    Predicate<Scenario> fails =
        run -> written(run).size() == 11 || (written(run).size() > 11 && run.size() == 2);
    assertThat(oracle.shrink(scenario(append(1).withCount(21), REOPEN), fails))
        .isEqualTo(scenario(append(1).withCount(11)));
  }

  @Test
  void aLastReadThatTheClosingReadsMakeAnywayCostsNoRunOfItsOwn() {
    oracle.witness = Cases.showing(history(2), "m1");
    assertThat(oracle.triedOn(append(1), history(2))).doesNotContain(scenario(append(1)));
  }

  @Test
  void aLastCallBecomesAReadByTheSameCallerAndClientWithTheSameFault() {
    for (Invoke other :
        List.of(
            as(BOB, whole(2, POP)),
            whole(2, POP).withClient(1),
            struck(whole(2, POP), Fault.REFUSE, 1))) {
      Operation read = Operations.history(other.operation().caller(), null);
      oracle.assertReaches(scenario(append(1), other), append(1), other.withOperation(read));
    }
  }

  @Test
  void anOperationOnMessagesBecomesEachPlainerOne() {
    Invoke start = replaceIf(message(1)).withCount(3);
    oracle.assertReaches(start, history(1));
    oracle.assertReaches(start, whole(1, CLEAR));
    oracle.assertReaches(
        start, invoke(1, Operations.replace(ALICE, null, List.of(message(1)))).withCount(3));
    oracle.assertReaches(start, append(1).withCount(3));
    oracle.assertReaches(whole(1, CLEAR), append(1, message(1001)));
  }

  @Test
  void anyOtherWriteOfRecordsBecomesAPutOfWhatItCarried() {
    Map<String, Object> tag = Map.of("a", 1L);
    oracle.assertReaches(
        putAll(1, numbered(1), numbered(2), numbered(3)).withCount(2), put(1).withCount(4));
    oracle.assertReaches(update(1, "m1", tag), put(1, numbered(1).withMetadata(tag)));
    oracle.assertReaches(
        scenario(whole(1, DELETE_ALL), put(5)), put(1, new MemoryRecord("r5", "m1001")), put(5));
  }

  @Test
  void aCallBecomesTheBroadestReadThatTheLayerOffers() {
    oracle.assertReaches(search(1, new Query("m1", 1)), whole(1, LIST));
    assertThat(oracle.triedOn(put(1))).containsExactly(scenario(), scenario(whole(1, LIST)));
    assertThat(oracle.triedOn(byId(1, GET, "r1"))).containsExactly(scenario());

    oracle.profile = new Profile(Set.of(PUT, GET), Set.of());
    assertThat(oracle.triedOn(put(1))).containsExactly(scenario(), scenario(byId(1, GET, "r1")));
  }

  @Test
  void aWriteInTheMiddleBecomesARead() {
    oracle.assertReaches(
        scenario(append(1), as(BOB, append(2)).withCount(4), REOPEN),
        append(1),
        as(BOB, history(2)),
        REOPEN);
    oracle.assertReaches(
        scenario(race(Mode.FREE, append(1), append(2)), REOPEN),
        race(Mode.FREE, history(1), append(2)),
        REOPEN);

    Invoke read = last(2, 1);
    oracle.anomaly = Anomaly.ERROR;
    oracle.witness = ended(read, new Outcome.Threw("closed"));
    oracle.assertReaches(scenario(append(1), REOPEN, read), history(1), REOPEN, read);
  }

  @Test
  void aStepGoesWhileAllOtherWritesOrOneOfThemBecomePlainInAShortCase() {
    Scenario start = scenario(append(1), whole(2, CLEAR), whole(3, POP));
    Invoke forClear = append(2, message(1002));
    oracle.assertReaches(start, forClear, append(3, message(1003)));
    oracle.assertReaches(start, forClear, whole(3, POP));

    Step[] seven = appends(7);
    seven[1] = whole(2, CLEAR);
    assertThat(oracle.triedOn(seven))
        .noneMatch(run -> run.size() < 7 && run.steps().contains(forClear));
  }

  @Test
  void aStrikeMovesToOneOfTheFirstFiveRequestsAndAnOrderlyCloseBecomesAReset() {
    assertThat(oracle.triedOn(struck(history(1), Fault.REFUSE, 40)))
        .flatMap(Scenario::invokes)
        .filteredOn(call -> call.strike() != null)
        .map(call -> call.strike().request())
        .containsExactly(1, 2, 3, 4, 5);
    oracle.assertReaches(
        append(1).withStrike(new Step.Strike(Fault.DROP_REPLY, 1, true)),
        struck(append(1), Fault.DROP_REPLY, 1));
  }

  @Test
  void aStrikeComesEarlierWhenItsWriteBecomesPlainerOrSmaller() {
    Invoke minimum = struck(append(1), Fault.REFUSE, 1);
    oracle.assertReaches(struck(replaceIf(message(1)), Fault.REFUSE, 3), minimum);
    oracle.assertReaches(struck(append(1, message(1), message(2)), Fault.REFUSE, 3), minimum);
  }

  @Test
  void aKillBecomesARestartAndARestartOrACrashAReopen() {
    oracle.assertReaches(KILL, RESTART);
    oracle.assertReaches(RESTART, REOPEN);
    oracle.assertReaches(CRASHED, REOPEN);
  }

  @Test
  void aNeighbourIsOneChangeAwayAndInventsNoWrite() {
    Invoke pop = whole(2, POP);
    assertThat(
            new Simplifications(oracle.contract, OFFERS_ALL)
                .neighbours(scenario(append(1), REOPEN, pop)))
        .containsExactly(
            scenario(REOPEN, pop),
            scenario(append(1), pop),
            scenario(append(1), REOPEN),
            scenario(history(1), REOPEN, pop),
            scenario(append(1), REOPEN, history(2)),
            scenario(append(1), REOPEN, whole(2, CLEAR)));
  }

  @Test
  void anOperationThatIsOnlyDeclaredIsShrunkSwappedAndToldApart() {
    Invoke start = DropOldest.of(7);
    oracle.assertReaches(start, DropOldest.of(1));
    oracle.assertReaches(start, whole(1, CLEAR));
    oracle.assertReaches(start, history(1));

    Signature bug = Signature.of(Anomaly.LOST_WRITE, "", "", scenario(append(2), start));
    assertThat(bug.explains(Signature.of(Anomaly.LOST_WRITE, "", "", scenario(append(2)))))
        .isFalse();
    assertThat(bug.avoidedIn(scenario(start, append(2)))).isEqualTo(scenario(append(2)));
  }

  /** An operation that the shrinker has never heard of. */
  private record DropOldest() implements OperationType {
    private static final OperationType TYPE = new DropOldest();
    private static final Argument<Integer> COUNT = Argument.count("count");

    static Invoke of(int count) {
      return invoke(1, TYPE.by(ALICE).with(COUNT, count));
    }

    @Override
    public Declaration declaration() {
      return new Declaration("dropOldest", List.of(COUNT), UsualForm.NOTHING, Set.of(Trait.WRITES));
    }

    @Override
    public Memory memory() {
      return Operations.CONVERSATION;
    }

    @Override
    public int ordinal() {
      return memory().operations().size();
    }

    @Override
    public Object call(Adapter adapter, Operation operation) {
      throw new UnsupportedOperationException("no layer runs here");
    }

    @Override
    public Stream<Operation> simpler(Operation operation) {
      return Stream.of(operation.with(COUNT, 1));
    }
  }
}
