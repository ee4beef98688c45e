package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.byId;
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
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Mode;
import dev.recallcheck.internal.shrink.Ingredient.Sort;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a scenario is made of, and what is left without each part. */
class IngredientTest {
  /** A value of each sort, under the key of that sort's name. */
  private static Map<String, Object> everySort() {
    Map<String, Object> all = new LinkedHashMap<>();
    all.put("empty-list", List.of());
    all.put("list", List.of(1L));
    all.put("map", Map.of("a", 1L));
    all.put("null", null);
    all.put("huge-integer", (1L << 53) + 1);
    all.put("long-fraction", 0.12345678901);
    all.put("a", 1L << 53);
    all.put("b", 0.1234567891);
    all.put("low", -(1L << 53));
    return all;
  }

  private static Scenario without(Sort sort, Step... steps) {
    return new Ingredient(sort).takenOutOf(scenario(steps));
  }

  private static Set<String> idsWithout(Sort sort, String... ids) {
    Step[] gets = Stream.of(ids).map(id -> byId(1, RecordOperation.GET, id)).toArray(Step[]::new);
    return without(sort, gets).operations().stream()
        .flatMap(get -> get.ids().stream())
        .collect(Collectors.toSet());
  }

  @Test
  void eachSortOfValueGoesAndLeavesTheOthers() {
    for (Sort sort : EnumSet.range(Sort.EMPTY_LIST, Sort.LONG_FRACTION)) {
      Map<String, Object> rest = everySort();
      rest.remove(Words.of(sort));
      assertThat(without(sort, tagged(1, everySort()))).isEqualTo(scenario(tagged(1, rest)));
    }
    assertThat(without(Sort.HUGE_INTEGER, tagged(1, Map.of("a", Long.MIN_VALUE))))
        .isEqualTo(scenario(append(1)));
    assertThat(without(Sort.METADATA, tagged(1, everySort()))).isEqualTo(scenario(append(1)));
  }

  @Test
  void everyKeyButAAndBIsOdd() {
    assertThat(without(Sort.ODD_KEY, tagged(1, Map.of("a", 1L, "b", 2L, "c", 3L))))
        .isEqualTo(scenario(tagged(1, Map.of("a", 1L, "b", 2L))));
  }

  @Test
  void eachSortOfTextGoesAndLeavesTheOthers() {
    Invoke texts = append(1, Message.of(" "), Message.of("hi"), Message.of("m3 x"));

    assertThat(written(without(Sort.BLANK_TEXT, texts))).containsExactly("m2001", "hi", "m3 x");
    assertThat(written(without(Sort.TOKENLESS_TEXT, texts)))
        .containsExactly("m2001", "m2002", "m3 x");
    assertThat(written(without(Sort.ODD_TEXT, texts))).containsExactly(" ", "hi", "m3");
  }

  @Test
  void eachSortOfIdBecomesANeutralOneThatIsNotInUse() {
    String[] ids = {"x ", "x*", "r1", "new7", "id100"};

    assertThat(idsWithout(Sort.PADDED_ID, ids)).containsOnly("id101", "x*", "r1", "new7", "id100");
    assertThat(idsWithout(Sort.PATTERN_ID, ids)).containsOnly("x ", "id101", "r1", "new7", "id100");
    assertThat(idsWithout(Sort.ODD_ID, ids)).containsOnly("id101", "id102", "r1", "new7", "id100");
  }

  @Test
  void aFilterAndAScoreGoApart() {
    List<Condition> filter = List.of(new Condition("a", Comparison.EQ, 1L));
    Invoke both = search(1, new Query("m1", 2, filter, 0.5));

    assertThat(without(Sort.FILTER, both))
        .isEqualTo(scenario(search(1, new Query("m1", 2, List.of(), 0.5))));
    assertThat(without(Sort.MIN_SCORE, both))
        .isEqualTo(scenario(search(1, new Query("m1", 2, filter, null))));
  }

  @Test
  void aWriteIsBulkFromTenItemsOn() {
    assertThat(without(Sort.BULK, append(1).withCount(9), append(2).withCount(10)))
        .isEqualTo(scenario(append(1).withCount(9), append(2)));
  }

  @Test
  void eachSortOfEventGoesAndLeavesTheOthers() {
    Step[] events = {
      new Step.Disrupt(Fault.UPGRADE_LAYER, null),
      new Step.Disrupt(Fault.KILL, null),
      REOPEN,
      hours(1)
    };

    assertThat(
            outlines(
                Stream.of(Sort.UPGRADE, Sort.OUTAGE, Sort.REOPEN, Sort.CLOCK_MOVE)
                    .map(sort -> without(sort, events))))
        .containsExactly(
            "kill reopen 1h",
            "upgrade-layer reopen 1h",
            "upgrade-layer kill 1h",
            "upgrade-layer kill reopen");
  }

  @Test
  void aStrikeOrAnOperationGoesOnlyForItsKind() {
    Scenario start =
        scenario(
            struck(append(1), Fault.CRASH, 1),
            struck(whole(2, ConversationOperation.POP), Fault.CRASH, 1));

    assertThat(
            outlines(
                Stream.of(Sort.STRIKE, Sort.OPERATION)
                    .map(
                        sort -> new Ingredient(sort, ConversationOperation.POP).takenOutOf(start))))
        .containsExactly("1! 2", "1!");
  }

  @Test
  void aRaceGoesOnlyIfItsKindsMeetInIt() {
    Scenario start =
        scenario(
            race(Mode.FREE, append(1), history(2)),
            race(Mode.FREE, append(3), whole(4, ConversationOperation.POP)));

    assertThat(
            outlines(
                Stream.of(
                        new Ingredient(
                            Sort.RACE, ConversationOperation.APPEND, ConversationOperation.HISTORY),
                        new Ingredient(Sort.CONTESTED, ConversationOperation.APPEND),
                        new Ingredient(
                            Sort.RACE, ConversationOperation.APPEND, ConversationOperation.APPEND))
                    .map(ingredient -> ingredient.takenOutOf(start))))
        .containsExactly("1 2 free{3 4}", "free{1 2} 3 4", "free{1 2} free{3 4}");
  }

  @Test
  void theRarestIngredientOfABugIsTheOneThatIsTakenOut() {
    Ingredients bug = new Ingredients(scenario(tagged(1, Map.of("a", List.of())), REOPEN));
    Scenario other = scenario(tagged(1, Map.of("a", List.of(), "b", 1L)), REOPEN);

    assertThat(bug.takenOutOf(other)).isEqualTo(scenario(tagged(1, Map.of("b", 1L)), REOPEN));
    assertThat(new Ingredients(scenario(append(1), history(2))).takenOutOf(other)).isEqualTo(other);
  }
}
