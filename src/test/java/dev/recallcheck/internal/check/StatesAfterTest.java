package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static dev.recallcheck.internal.check.Script.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.memories.conversation.HeldMessages;
import dev.recallcheck.internal.memories.longterm.StoredRecord;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.PlaceContent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the memory may hold at a point of a history. */
class StatesAfterTest {

  @Test
  void aSnapshotKnowsOnlyTheCallsUntilItsMoment() {
    Script script = chat().append("m1").append("m2").clear();
    assertThat(after(script, 0)).containsExactly(messages("m1"));
    assertThat(after(script, 1)).containsExactly(messages("m1", "m2"));
    assertThat(after(script, 2)).containsExactly(PlaceContent.EMPTY);
  }

  @Test
  void writesThatOverlapLeaveEitherOrderUntilAReadTellsWhich() {
    Script script = chat().append("m1").append("m2").together(2).history("m2", "m1");
    assertThat(after(script, 1))
        .containsExactlyInAnyOrder(messages("m1", "m2"), messages("m2", "m1"));
    assertThat(after(script, 2)).containsExactly(messages("m2", "m1"));
  }

  @Test
  void aRecordThatHasExpiredIsGoneWhileTheOthersStay() {
    Script script =
        records("ttl: 1h", "refreshOn: []")
            .put(new MemoryRecord("a", "m1"))
            .advance("2h")
            .put(new MemoryRecord("b", "m2"));
    assertThat(after(script, 1))
        .containsExactly(PlaceContent.EMPTY, new StoredRecord("m2", Map.of(), List.of()));
  }

  @Test
  void afterAWrongAnswerNoStateIsPossible() {
    assertThat(after(chat().append("m1").history(), 1)).isEmpty();
  }

  private static List<PlaceContent> after(Script script, int call) {
    Moment end = script.done().calls().get(call).end();
    return Checker.statesAfter(end, script.contract(), script.done()).values().stream()
        .flatMap(Set::stream)
        .toList();
  }

  private static PlaceContent messages(String... contents) {
    return HeldMessages.of(Stream.of(contents).map(Message::of).toList());
  }
}
