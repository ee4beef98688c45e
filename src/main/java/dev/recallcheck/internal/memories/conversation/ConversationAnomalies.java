package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.check.WrongAnswer.tokens;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.HISTORY;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.LAST;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.POP;

import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.FirstIllegalCall;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.model.UsualForm;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Finds the plainest fact of a wrong answer about a conversation, whatever it is compared with. */
abstract class ConversationAnomalies {
  final WrongAnswer wrong;
  final Call witness;
  final List<String> seen;

  /** The writes to the witness's conversation. */
  final List<Call> writes;

  private final Map<String, List<Call>> writers;

  /** The key says what of a text tells one message from another. */
  ConversationAnomalies(WrongAnswer wrong, UnaryOperator<String> key) {
    this.wrong = wrong;
    this.witness = wrong.witness();
    this.seen = witness.answer().texts().stream().map(key).toList();
    this.writes =
        wrong
            .writes()
            .filter(call -> wrong.contract().meet(call.operation(), witness.operation()))
            .toList();
    this.writers = WrongAnswer.writers(writes.stream(), key);
  }

  static Violation compare(WrongAnswer wrong, FirstIllegalCall illegalCall, List<Call> proof) {
    Call witness = wrong.witness();
    // A recorded conversation may have far too many orders to list, so its proof has to do.
    if (!proof.isEmpty()) {
      boolean flag = witness.answer() instanceof Answer.Flag;
      return wrong.violation(
          flag ? Fact.Type.UNEXPLAINED.of() : new ProvingCalls(wrong, proof).fact(), "");
    }
    ConversationModel model = new ConversationModel(wrong.contract());
    Function<PlaceContent, List<Answer>> answers =
        held -> model.answers(witness.operation(), HeldMessages.from(held));
    List<PlaceContent> met =
        illegalCall.search().conflicts(witness).values().stream().flatMap(Set::stream).toList();
    // Where this answer fits, another call's does not: two pops cannot take one message.
    List<PlaceContent> others =
        met.stream().filter(held -> !answers.apply(held).contains(witness.answer())).toList();
    List<PlaceContent> states = others.isEmpty() ? met : others;
    List<Answer> allowed = states.stream().map(answers).flatMap(List::stream).toList();
    String shown =
        String.join(" or ", WrongAnswer.fewOf(allowed.stream().map(witness.type()::show)));
    Fact expected =
        WrongAnswer.expected(allowed.stream().flatMap(answer -> answer.texts().stream()));
    return wrong
        .violation(
            new AllowedAnswers(wrong, states.stream().map(HeldMessages::in).toList(), allowed)
                .fact(),
            shown)
        .with(expected);
  }

  Fact fact() {
    return wrong
        .leaked()
        .or(() -> seen.stream().filter(this::wasRemoved).findFirst().map(Fact.Type.REMOVED::of))
        .or(() -> WrongAnswer.repeated(seen, writers))
        .or(() -> Fact.Type.REORDERED.when(isReordered()))
        .or(this::changed)
        .or(this::incomplete)
        .orElse(Fact.Type.UNEXPLAINED.of());
  }

  abstract boolean wasRemoved(String text);

  abstract boolean isReordered();

  abstract Optional<Fact> changed();

  /** What the answer lacks: a message, or the rest of a write. */
  abstract Optional<Fact> incomplete();

  List<Call> writersOf(String text) {
    return writers.getOrDefault(text, List.of());
  }

  /** Whether the call removes a message that was there, given whether it returned that one. */
  static boolean removes(Call call, boolean returned) {
    return call.type().erases()
        && switch ((UsualForm) call.type().answer()) {
          case FLAG -> call.answer().equals(new Answer.Flag(true));
          case MESSAGE, MESSAGES -> returned;
          default -> true;
        };
  }

  /** If the witness takes a part of the conversation, and lacks a text that the whole has. */
  Optional<Fact> missingFromPart(String text) {
    Predicate<List<String>> holds = texts -> tokens(texts).contains(Token.of(text));
    boolean kept =
        (witness.type() == LAST || witness.type() == POP)
            && writes.stream().map(call -> call.operation().texts()).filter(holds).count() == 1
            && wrong
                .laterCalls()
                .filter(call -> call.type() == HISTORY && call.client() == witness.client())
                .anyMatch(call -> holds.test(call.answer().texts()));
    return kept
        ? Optional.of(Fact.Type.MISSING_FROM_PART.of(text, "conversation"))
        : Optional.empty();
  }
}
