package dev.recallcheck.internal.model;

import static dev.recallcheck.internal.model.Calls.ALICE;
import static dev.recallcheck.internal.model.Calls.TOOL_CALL;
import static dev.recallcheck.internal.model.Calls.TOOL_RESULT;
import static dev.recallcheck.internal.model.Calls.hits;
import static dev.recallcheck.internal.model.Calls.map;
import static dev.recallcheck.internal.model.Calls.messages;
import static dev.recallcheck.internal.model.Calls.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How values read in a report. */
class ShowTest {
  @Test
  void whatIsInvisibleIsEscapedAndAllElseStays() {
    assertThat(Show.visible("a b\u00e9\ud83d\ude00\n\t\u001b\u00a0\u200b\u0301\ud800\udb80\udc00"))
        .isEqualTo(
            "a b\u00e9\ud83d\ude00\\n\\u0009\\u001b\\u00a0\\u200b\\u0301\\ud800\\udb80\\udc00");
  }

  @Test
  void aQuotedTextCannotEndItsQuotes() {
    assertThat(Show.quoted("a\"b\\")).isEqualTo("\"a\\\"b\\\\\"");
  }

  @Test
  void aTextOfOverSixtyCharactersShowsItsEndsAndItsLength() {
    String face = "\ud83d\ude00";

    assertThat(Show.quoted(face.repeat(60))).isEqualTo('"' + face.repeat(60) + '"');
    assertThat(Show.quoted(face.repeat(60) + "z"))
        .isEqualTo('"' + face.repeat(24) + "..." + face.repeat(7) + "z\" (61 chars)");
  }

  @Test
  void aLineIsCutToItsWidthAndNeverInsideACharacter() {
    assertThat(Show.cut("abcdef", 6)).isEqualTo("abcdef");
    assertThat(Show.cut("abcdefg", 6)).isEqualTo("abc...");
    assertThat(Show.cut("ab\ud83d\ude00efg", 6)).isEqualTo("ab...");
  }

  @Test
  void onlyAnIdThatIsNotPlainIsQuoted() {
    assertThat(Show.scope(new Caller("alice", null, "a/b"))).isEqualTo("alice/\"a/b\"");
  }

  @Test
  void onlyOneOfAThingIsSingular() {
    assertThat(IntStream.of(0, 1, 2).mapToObj(n -> Show.count(n, "step")))
        .containsExactly("0 steps", "1 step", "2 steps");
  }

  @Test
  void aDurationHasTheLargestUnitThatFitsWhole() {
    assertThat(
            Stream.of("P2D", "PT25H", "PT90M", "PT61S", "PT1.5S", "PT0S")
                .map(Duration::parse)
                .map(Show::duration))
        .containsExactly("2d", "25h", "90m", "61s", "1500ms", "0ms");
  }

  @Test
  void anOperationOnAConversationReadsAsACall() {
    Caller caller = new Caller("alice", "s1", null);

    assertThat(
            Stream.of(
                    Operations.append(caller, List.of(TOOL_CALL, TOOL_RESULT)),
                    Operations.history(caller, null),
                    Operations.history(caller, 2),
                    Operations.replace(caller, null, messages("m1")),
                    Operations.replace(caller, messages(), messages("m1", "m2")))
                .map(Operation::show))
        .containsExactly(
            "append(alice, s1, assistant \"m8\" calls find(\"{}\") as t1, tool \"m9\" answers t1)",
            "history(alice, s1)",
            "history(alice, s1, last 2)",
            "replace(alice, s1, [\"m1\"])",
            "replaceIf(alice, s1, expected [], [\"m1\", \"m2\"])");
  }

  @Test
  void anOperationOnRecordsReadsAsACall() {
    assertThat(
            Stream.of(
                    Operations.put(ALICE, numbered(1), List.of("bob", "C")),
                    Operations.putAll(ALICE, List.of(numbered(1), numbered(2))),
                    Operations.update(ALICE, "r1", "m2", null),
                    Operations.update(ALICE, "r1", null, Map.of()),
                    Operations.byId(RecordOperation.DELETE, ALICE, "r 1"),
                    Operations.whole(RecordOperation.DELETE_ALL, ALICE),
                    Operations.search(ALICE, new Query("tea", 3)))
                .map(Operation::show))
        .containsExactly(
            "share(alice, r1: \"m1\", with bob, \"C\")",
            "putAll(alice, r1: \"m1\", r2: \"m2\")",
            "update(alice, r1, \"m2\")",
            "update(alice, r1, {})",
            "delete(alice, \"r 1\")",
            "deleteAll(alice)",
            "search(alice, \"tea\", k 3)");
  }

  @Test
  void aSearchShowsEachConditionAndItsLowestScore() {
    List<Condition> all =
        Stream.of(Comparison.values()).map(each -> new Condition("n", each, 1L)).toList();

    assertThat(Operations.search(ALICE, new Query("tea", 3, all, 0.5)).show())
        .isEqualTo(
            "search(alice, \"tea\", k 3, n = 1, n != 1, n < 1, n <= 1, n > 1, n >= 1, minScore 0.5)");
  }

  @Test
  void metadataShowsTheTypeOfEachValue() {
    Map<String, Object> metadata =
        map("a", List.of("1", 1L, true), "B", map("c", null), "d", Duration.ZERO);

    assertThat(Show.fields("m1", metadata))
        .isEqualTo("\"m1\" {a: [\"1\", 1, true], \"B\": {c: null}, d: Duration \"PT0S\"}");
  }

  @Test
  void anAnswerIsAListOrOneItemOrAFlagOrNotWorthShowing() {
    assertThat(RecordOperation.LIST.show(hits())).isEqualTo("[]");
    assertThat(RecordOperation.GET.show(hits())).isEqualTo("nothing");
    assertThat(RecordOperation.GET.show(hits(numbered(1)))).isEqualTo("r1: \"m1\"");
    assertThat(ConversationOperation.REPLACE_IF.show(new Answer.Flag(false))).isEqualTo("false");
    assertThat(RecordOperation.PUT.show(new Answer.Ids(List.of("r1")))).isEmpty();
  }

  @Test
  void aListOfOverEightItemsShowsItsEnds() {
    assertThat(
            ConversationOperation.HISTORY.show(new Answer.Messages(messages("abcdefgh".split("")))))
        .doesNotContain("more");
    assertThat(
            ConversationOperation.HISTORY.show(
                new Answer.Messages(messages("abcdefghi".split("")))))
        .isEqualTo("[\"a\", \"b\", \"c\", ... 4 more ..., \"h\", \"i\"]");
  }
}
