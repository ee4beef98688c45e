package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.model.Values;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How messages are numbered, and how the lists that calls saw share their room. */
class TapeTest {
  private final Tape tape = new Tape(new Values(chat("addedKeys: [seq]").contract().fields()));

  @Test
  void messagesThatDifferInAnyFieldHaveDifferentTokens() {
    List<Message> messages =
        List.of(
            Message.of("a"),
            Message.of("b"),
            new Message("system", "a", Map.of()),
            Message.of("a").withMetadata(Map.of("k", 1)),
            asking("c", "c1"),
            asking("c", "c2"),
            new Message("assistant", "c", Map.of()),
            answering("c1"),
            answering("c2"));
    List<Integer> tokens = messages.stream().map(tape::token).toList();
    assertThat(tokens)
        .doesNotHaveDuplicates()
        .isEqualTo(messages.stream().map(tape::token).toList());
  }

  @Test
  void messagesThatTheContractTakesForEqualShareAToken() {
    int token = tape.token(Message.of("a").withMetadata(Map.of("k", 1)));
    assertThat(tape.token(Message.of("a").withMetadata(Map.of("k", 1.0, "seq", 7))))
        .isEqualTo(token);
  }

  @Test
  void aListTakesOnlyTheRoomOfWhatIsNewInIt() {
    int first = place("a", "b");
    assertThat(List.of(place("a"), place("a", "b", "c"), place("b", "c", "d")))
        .containsExactly(first, first, first + 1);
    assertThat(tape.length).isEqualTo(first + 4);
  }

  @Test
  void aListThatPartsFromAnEarlierOneIsTheOneThatLaterListsShare() {
    place("a", "b");
    int second = place("a", "c");
    assertThat(tape.cells[second - 1]).isEqualTo(Tape.GAP);
    assertThat(place("a", "c", "a")).isEqualTo(second);
    assertThat(place("a", "c")).isEqualTo(second);
  }

  private int place(String... contents) {
    return tape.place(Stream.of(contents).map(Message::of).toList());
  }

  private static Message asking(String content, String id) {
    return new Message(
        "assistant", content, Map.of(), List.of(new ToolCall(id, "look", "{}")), null);
  }

  private static Message answering(String id) {
    return new Message("tool", "d", Map.of(), List.of(), id);
  }
}
