package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.model.Calls.ALICE;
import static dev.recallcheck.internal.model.Calls.TOOL_CALL;
import static dev.recallcheck.internal.model.Calls.TOOL_RESULT;
import static dev.recallcheck.internal.model.Calls.chat;
import static dev.recallcheck.internal.model.Calls.messages;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.memories.conversation.ConversationModel.Transition;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Use;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a conversation may hold and answer after each operation. */
class ConversationModelTest {
  private static final Message REPLY = Message.of("m1");
  private static final ConversationModel MODEL = new ConversationModel(chat());

  private static Stream<List<Message>> afterAppend(List<Message> held, Message message) {
    Operation append = Operations.append(ALICE, List.of(message));
    return new ConversationModel(chat("window: 2"))
        .transitions(append, new HeldMessages(held)).stream().map(way -> way.next().messages());
  }

  @Test
  void aWindowKeepsOrDropsAToolCallWithItsResult() {
    assertThat(afterAppend(messages("m2", "m3"), REPLY)).containsExactly(messages("m3", "m1"));
    assertThat(afterAppend(List.of(REPLY, TOOL_CALL, TOOL_RESULT), REPLY))
        .containsExactly(List.of(REPLY), List.of(TOOL_CALL, TOOL_RESULT, REPLY));
    assertThat(afterAppend(List.of(), TOOL_RESULT))
        .containsExactly(List.of(), List.of(TOOL_RESULT));
  }

  @Test
  void aReadOfTheLastFewMayLeaveOutAResultWithoutItsCall() {
    List<Message> held = List.of(TOOL_CALL, TOOL_RESULT, REPLY);
    assertThat(MODEL.answers(Operations.history(ALICE, 2), new HeldMessages(held)))
        .map(Answer::messages)
        .containsExactly(List.of(TOOL_RESULT, REPLY), List.of(REPLY));
    assertThat(MODEL.answers(Operations.history(ALICE, 3), new HeldMessages(held)))
        .containsExactly(new Answer.Messages(held));
  }

  @Test
  void aPopTakesTheNewestMessageIfThereIsOne() {
    Operation pop = ConversationOperation.POP.by(ALICE);
    assertThat(MODEL.transitions(pop, new HeldMessages(messages("m1", "m2"))))
        .containsExactly(
            new Transition(new HeldMessages(messages("m1")), new Answer.Messages(messages("m2"))));
    assertThat(MODEL.transitions(pop, new HeldMessages(List.of())))
        .containsExactly(
            new Transition(new HeldMessages(List.of()), new Answer.Messages(List.of())));
  }

  @Test
  void aReplaceIfSaysTrulyWhetherItFoundWhatItExpected() {
    Operation swap = Operations.replace(ALICE, messages("m1"), messages("m2"));
    assertThat(MODEL.transitions(swap, new HeldMessages(messages("m1"))))
        .containsExactly(new Transition(new HeldMessages(messages("m2")), new Answer.Flag(true)));
    assertThat(MODEL.transitions(swap, new HeldMessages(messages("m3"))))
        .containsExactly(new Transition(new HeldMessages(messages("m3")), new Answer.Flag(false)));
  }

  @Test
  void aReplaceThatIsNotAtomicClearsAndThenAppendsEachMessage() {
    Operation replace = Operations.replace(ALICE, null, messages("m1", "m2"));
    assertThat(new ConversationModel(chat("atomic: [replace]")).parts(replace))
        .containsExactly(replace);
    assertThat(new ConversationModel(chat("atomic: [append]")).parts(replace))
        .containsExactly(
            ConversationOperation.CLEAR.by(ALICE),
            Operations.append(ALICE, messages("m1")),
            Operations.append(ALICE, messages("m2")));
  }

  @Test
  void onlyAWholeReadAndAWriteThatSucceedsSurelyCountAsUse() {
    assertThat(ConversationOperation.HISTORY.use(Answer.DONE)).isEqualTo(Use.READ);
    assertThat(ConversationOperation.LAST.use(Answer.DONE)).isEqualTo(Use.POSSIBLE_READ);
    assertThat(ConversationOperation.REPLACE_IF.use(new Answer.Flag(true)))
        .isEqualTo(Use.OVERWRITE);
    assertThat(ConversationOperation.REPLACE_IF.use(new Answer.Flag(false)))
        .isEqualTo(Use.POSSIBLE_ACCESS);
  }
}
