package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.model.Calls.ALICE;
import static dev.recallcheck.internal.model.Calls.CUT_OFF;
import static dev.recallcheck.internal.model.Calls.TOOL_CALL;
import static dev.recallcheck.internal.model.Calls.TOOL_RESULT;
import static dev.recallcheck.internal.model.Calls.call;
import static dev.recallcheck.internal.model.Calls.chat;
import static dev.recallcheck.internal.model.Calls.done;
import static dev.recallcheck.internal.model.Calls.messages;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Effect;
import dev.recallcheck.internal.model.Effect.Touch;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a conversation may hold after each call. */
class ConversationModelTest {
  private static final Operation POP = Operations.whole(ConversationOperation.POP, ALICE);
  private static final Operation SWAP = Operations.replace(ALICE, messages("m1"), messages("m2"));

  private static Content holding(String... contents) {
    return Content.of(messages(contents));
  }

  private static Call append(Message... messages) {
    return done(Operations.append(ALICE, List.of(messages)));
  }

  private static Call read(Integer last, Message... shown) {
    return call(Operations.history(ALICE, last), new Answer.Messages(List.of(shown)));
  }

  private static List<Effect> effects(Contract contract, Call call) {
    return Model.of(contract, List.of(call), false).claim(call).effects();
  }

  private static List<Content> after(Contract contract, Content held, Call call) {
    assertThat(effects(contract, call)).hasSize(1);
    return effects(contract, call).get(0).next().apply(held);
  }

  /** The states after an append, in a history that also has these other calls. */
  private static List<Content> pruned(Content held, Call append, Call... others) {
    List<Call> calls = Stream.concat(Stream.of(append), Stream.of(others)).toList();
    return Model.pruned(chat(), calls, false).claim(append).effects().get(0).next().apply(held);
  }

  @Test
  void aWindowKeepsOrDropsAToolCallWithItsResult() {
    Message reply = Message.of("m1");

    assertThat(after(chat("window: 2"), holding("m2", "m3"), append(reply)))
        .containsExactly(holding("m3", "m1"));
    assertThat(
            after(
                chat("window: 2"),
                Content.of(List.of(reply, TOOL_CALL, TOOL_RESULT)),
                append(reply)))
        .containsExactly(holding("m1"), Content.of(List.of(TOOL_CALL, TOOL_RESULT, reply)));
    assertThat(after(chat("window: 2"), Content.EMPTY, append(TOOL_RESULT)))
        .containsExactly(Content.EMPTY, Content.of(List.of(TOOL_RESULT)));
  }

  @Test
  void aReadOfTheLastFewMayLeaveOutAResultWithoutItsCall() {
    Message reply = Message.of("m1");
    Content held = Content.of(List.of(TOOL_CALL, TOOL_RESULT, reply));

    assertThat(after(chat(), held, read(2, TOOL_RESULT, reply))).containsExactly(held);
    assertThat(after(chat(), held, read(2, reply))).containsExactly(held);
    assertThat(after(chat(), held, read(3, reply))).isEmpty();
  }

  @Test
  void aPopTakesTheNewestMessageIfThereIsOne() {
    assertThat(after(chat(), holding("m1", "m2"), call(POP, new Answer.Messages(messages("m2")))))
        .containsExactly(holding("m1"));
    assertThat(after(chat(), holding("m1", "m2"), call(POP, new Answer.Messages(messages("m1")))))
        .isEmpty();
    assertThat(after(chat(), holding("m1"), call(POP, CUT_OFF))).containsExactly(Content.EMPTY);
    assertThat(after(chat(), Content.EMPTY, call(POP, new Answer.Messages(messages()))))
        .containsExactly(Content.EMPTY);
  }

  @Test
  void aReplaceIfSaysTrulyWhetherItFoundWhatItExpected() {
    Call yes = call(SWAP, new Answer.Flag(true));
    Call no = call(SWAP, new Answer.Flag(false));

    assertThat(after(chat(), holding("m1"), yes)).containsExactly(holding("m2"));
    assertThat(after(chat(), holding("m3"), yes)).isEmpty();
    assertThat(after(chat(), holding("m1"), no)).isEmpty();
    assertThat(after(chat(), holding("m3"), no)).containsExactly(holding("m3"));
    assertThat(after(chat(), holding("m1"), call(SWAP, CUT_OFF))).containsExactly(holding("m2"));
    assertThat(after(chat(), holding("m3"), call(SWAP, CUT_OFF))).containsExactly(holding("m3"));
  }

  @Test
  void aReplaceThatIsNotAtomicClearsAndThenAppendsEachMessage() {
    Call replace = done(Operations.replace(ALICE, null, messages("m1", "m2")));

    assertThat(after(chat("atomic: [replace]"), holding("m3"), replace))
        .containsExactly(holding("m1", "m2"));
    assertThat(effects(chat("atomic: []"), replace))
        .flatMap(effect -> effect.next().apply(holding("m3")))
        .containsExactly(Content.EMPTY, holding("m3", "m1"), holding("m3", "m2"));
  }

  @Test
  void onlyAWholeReadSurelyCountsAsUse() {
    assertThat(Stream.of(read(null), read(1)).map(call -> effects(chat(), call).get(0).touch()))
        .containsExactly(Touch.READ, Touch.GLANCE);
  }

  @Test
  void aMessageThatIsWrittenOnceFollowsOnlyWhatAReadShowedBeforeIt() {
    Call second = append(Message.of("m2"));
    Call both = read(null, Message.of("m1"), Message.of("m2"));

    assertThat(pruned(holding("m3", "m1"), second, both))
        .containsExactly(holding("m3", "m1", "m2"));
    assertThat(pruned(holding("m3"), second, both)).isEmpty();
    assertThat(pruned(Content.EMPTY, second, both)).isEmpty();
    assertThat(pruned(Content.EMPTY, second, second, both)).containsExactly(holding("m2"));
  }

  @Test
  void messagesThatNoCallSeesAreAlikeUnlessOneIsAToolResult() {
    List<Content> unseen = pruned(Content.EMPTY, append(Message.of("m1")));

    assertThat(pruned(Content.EMPTY, append(Message.of("m2")))).isEqualTo(unseen);
    assertThat(pruned(Content.EMPTY, append(TOOL_RESULT)).get(0).messages())
        .allMatch(ConversationModel::isToolResult);
    assertThat(unseen.get(0).messages()).noneMatch(ConversationModel::isToolResult);
    assertThat(pruned(Content.EMPTY, append(Message.of("m1")), call(SWAP, CUT_OFF)))
        .containsExactly(holding("m1"));
  }
}
