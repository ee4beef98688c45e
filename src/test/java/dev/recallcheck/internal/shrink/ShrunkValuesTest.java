package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.ALICE;
import static dev.recallcheck.internal.shrink.Cases.BOB;
import static dev.recallcheck.internal.shrink.Cases.TOOL_CALL;
import static dev.recallcheck.internal.shrink.Cases.TOOL_RESULT;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.as;
import static dev.recallcheck.internal.shrink.Cases.hours;
import static dev.recallcheck.internal.shrink.Cases.invoke;
import static dev.recallcheck.internal.shrink.Cases.last;
import static dev.recallcheck.internal.shrink.Cases.message;
import static dev.recallcheck.internal.shrink.Cases.numbered;
import static dev.recallcheck.internal.shrink.Cases.put;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.search;
import static dev.recallcheck.internal.shrink.Cases.tagged;
import static dev.recallcheck.internal.shrink.Cases.update;
import static dev.recallcheck.internal.shrink.Cases.written;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Which texts, metadata, arguments and names a shrunk case has. */
class ShrunkValuesTest {
  private static final Map<String, Object> TAG = Map.of("a", 1L);

  private final Oracle oracle = new Oracle();

  private static Invoke share(String user, String session, String agent, String id, String reader) {
    Caller caller = new Caller(user, session, agent);
    return invoke(1, Operations.put(caller, new MemoryRecord(id, "m1"), List.of(reader)));
  }

  private void assertBecomes(Object value, Object plain) {
    oracle.assertReaches(tagged(1, Map.of("a", value)), tagged(1, Map.of("a", plain)));
  }

  @Test
  void oneRunMakesEveryValuePlain() {
    Invoke write = as(new Caller("U", "s2", null), put(5, new MemoryRecord("r1", "m5 x", TAG)));
    Invoke read =
        as(new Caller("U", "s3", null), search(6, new Query("m1 tea", 5, List.of(), 0.5)));

    assertThat(oracle.triedOn(write.withClient(1), read))
        .startsWith(scenario(put(5, numbered(1)), search(6, new Query("m2", 1))));
  }

  @Test
  void metadataThatEveryRecordHasStaysOnlyWhereItIsNeeded() {
    oracle.assertReaches(scenario(tagged(1, TAG), tagged(2, TAG)), append(1), tagged(2, TAG));
  }

  @Test
  void aValueThatIsNeededIsNotTakenOutAgainWhenAnotherBecomesPlain() {
    Invoke pinned = tagged(1, Map.of("a", true));
    Scenario start = scenario(pinned, append(2, BOB, "m2 x"));
    Predicate<Scenario> fails =
        run -> run.steps().contains(pinned) && written(run).size() == 2 && run.size() == 2;

    assertThat(oracle.shrink(start, fails)).isEqualTo(scenario(pinned, append(2, BOB, "m2")));
    assertThat(oracle.runs)
        .filteredOn(run -> run.size() == 2 && run.steps().contains(append(1)))
        .hasSizeLessThanOrEqualTo(2);
  }

  @Test
  void eachTextMapAndEntryBecomesPlainAlone() {
    Invoke first = append(1, new Message("user", "m1 x", Map.of("a", true, "b", true)));
    Invoke second = append(2, new Message("user", "m2 y", TAG));
    Scenario start = scenario(first, second);

    oracle.assertReaches(start, first, tagged(2, TAG));
    oracle.assertReaches(start, first, append(2, ALICE, "m2 y"));
    assertThat(
            oracle.shrink(
                start,
                run ->
                    run.size() == 2
                        && run.steps().contains(second)
                        && run.operations().get(0).messages().stream()
                            .anyMatch(m -> m.metadata().containsKey("b"))))
        .isEqualTo(scenario(tagged(1, Map.of("b", true)), second));
  }

  @Test
  void aValueBecomesThePlainestOfItsOwnTypeAndAKeyBecomesA() {
    assertBecomes(17L, 1L);
    assertBecomes(3.25, 0.5);
    assertBecomes("long", "a");
    assertBecomes(List.of(7L, 8L), List.of(7L));
    assertBecomes(Map.of("x", "yes"), TAG);
    oracle.assertReaches(tagged(1, Map.of("pinned", true)), tagged(1, Map.of("a", true)));
  }

  @Test
  void aValueChangesItsTypeOnlyToOneThatTheLayerTakes() {
    Invoke flag = tagged(1, Map.of("a", true));
    Scenario text = scenario(tagged(1, Map.of("a", "a")));
    Scenario number = scenario(tagged(1, TAG));
    assertThat(oracle.triedOn(flag)).doesNotContain(text, number);

    oracle.profile = new Profile(Memories.operations(), Set.of(Feature.INTEGER_METADATA));
    assertThat(oracle.triedOn(flag)).contains(number).doesNotContain(text);

    oracle.profile = new Profile(Memories.operations(), EnumSet.allOf(Feature.class));
    assertThat(oracle.triedOn(flag)).contains(text).doesNotContain(number);
  }

  @Test
  void eachTextWithoutATokenGetsOneOfItsOwn() {
    oracle.assertReaches(
        append(1, message(1), Message.of("hi"), Message.of("hi")),
        append(1, message(1), message(1_000_001), message(1_000_002)));
  }

  @Test
  void rolesAndToolsGoApartFromEachOther() {
    Message system = new Message("system", "m1", Map.of());
    Invoke start = append(1, system, TOOL_CALL, TOOL_RESULT);

    oracle.assertReaches(start, append(1, message(1), TOOL_CALL, TOOL_RESULT));
    oracle.assertReaches(start, append(1, system, message(8), message(9)));
    oracle.assertReaches(append(1, system), append(1, new Message("assistant", "m1", Map.of())));
  }

  @Test
  void aSearchLosesItsScoreEachConditionItsWordsAndItsSize() {
    Condition low = new Condition("n", Comparison.GT, 1L);
    Condition high = new Condition("n", Comparison.LT, 5L);
    List<Condition> both = List.of(low, high);
    for (Query minimum :
        List.of(
            new Query("m1 tea", 50, both, null),
            new Query("m1 tea", 50, List.of(high), 0.5),
            new Query("m1 tea", 50, List.of(low), 0.5),
            new Query("m1", 50, both, 0.5),
            new Query("m1 tea", 1, both, 0.5),
            new Query("m1 tea", 2, both, 0.5),
            new Query("m1 tea", 10, both, 0.5))) {
      oracle.assertReaches(search(1, new Query("m1 tea", 50, both, 0.5)), search(1, minimum));
    }
  }

  @Test
  void anUpdateChangesOnlyItsTextOrOnlyItsMetadataAndNeverNothing() {
    oracle.assertReaches(update(1, "m1", TAG), update(1, "m1", null));
    oracle.assertReaches(update(1, "m1", TAG), update(1, null, TAG));
    assertThat(oracle.triedOn(update(1, "m1", null)))
        .doesNotContain(scenario(update(1, null, null)));
  }

  @Test
  void aReadOfTheLastFewReadsTheLastOne() {
    oracle.assertReaches(last(1, 5), last(1, 1));
  }

  @Test
  void aClockMoveBecomesARoundOneOrOneJustPastTheTimeToLive() {
    oracle.assertReaches(hours(77), hours(1));
    oracle.assertReaches(hours(77), hours(24));

    oracle.contract = Contracts.parse("memory: conversation\nttl: 20h\nrefreshOn: [write]", "test");
    assertThat(oracle.triedOn(hours(77))).containsExactly(scenario(), scenario(hours(21)));
  }

  @Test
  void allIdsBecomeStandardAtOnceOrEachAlone() {
    Invoke start = share("U", "S", "A", "R", "V");

    oracle.assertReaches(start, share("alice", "s1", "a1", "r1", "bob"));
    oracle.assertReaches(start, share("alice", "S", "A", "R", "V"));
    oracle.assertReaches(start, share("U", "S", "A", "R", "bob"));
    oracle.assertReaches(start, share("U", "s1", "A", "R", "V"));
    oracle.assertReaches(start, share("U", "S", "a1", "R", "V"));
    oracle.assertReaches(start, share("U", "S", "A", "r1", "V"));
  }

  @Test
  void idsThatHaveToBeOddLoseTheNumberOfTheirCase() {
    oracle.assertReaches(
        share("u1071*", "s1", null, "r1", "u1071"), share("u1*", "s1", null, "r1", "u1"));
    assertThat(oracle.triedOn(share("u101", "s1", null, "r1", "u102")))
        .doesNotContain(scenario(share("u", "s1", null, "r1", "u")));
  }

  @Test
  void anIdNeverTakesANameThatIsInUse() {
    oracle.assertReaches(
        share("U", "s2", null, "R", "alice"), share("bob", "s2", null, "r1", "alice"));
  }

  @Test
  void aSessionKeepsItsUsersNameOnlyIfTheFailureNeedsThat() {
    Invoke start = as(new Caller("U", "U", null), append(1));

    assertThat(oracle.shrink(scenario(start), run -> !written(run).isEmpty()))
        .isEqualTo(scenario(append(1)));
    oracle.assertReaches(start, as(new Caller("alice", "alice", null), append(1)));
  }

  @Test
  void onlyCallsOnRecordsMoveIntoOneSessionAndAgent() {
    Caller other = new Caller("alice", "s2", null);

    oracle.assertReaches(scenario(put(1), as(other, put(2))), put(1), put(2));
    oracle.assertReaches(share("U", "S", "A", "R", "V"), share("U", "s1", "a1", "R", "V"));
    assertThat(oracle.triedOn(append(1), as(other, append(2))))
        .doesNotContain(scenario(append(1), append(2)));
  }

  @Test
  void idsTokensAndClientsAreNumberedInTheOrderOfTheirFirstUse() {
    Caller carol = new Caller("carol", "s3", null);
    Scenario start =
        scenario(
            as(carol, put(7)).withClient(4),
            as(carol, put(4)).withClient(2),
            as(carol, search(5, new Query("m4x3 tea", 1))).withClient(2));

    oracle.assertReaches(
        start,
        put(7, numbered(1)),
        put(4, numbered(2)).withClient(1),
        search(5, new Query("m2x3 tea", 1)).withClient(1));
  }
}
