package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.FirstIllegalCall;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the fact of a wrong answer under {@code keeps}. Its summaries are judged by their tokens,
 * and the rest is compared with the allowed answers that reach as far back as it does.
 */
record BudgetAnomalies(WrongAnswer wrong, List<Budgeted> states) {

  static Verdict.Violation compare(WrongAnswer wrong, FirstIllegalCall illegalCall) {
    List<Budgeted> states =
        illegalCall.search().conflicts(wrong.witness()).values().stream()
            .flatMap(Set::stream)
            .map(Budgeted::from)
            .toList();
    BudgetAnomalies anomalies = new BudgetAnomalies(wrong, states);
    Stream<String> expected =
        states.stream().flatMap(held -> held.messages().stream().map(Message::content));
    String allowed =
        String.join(" or ", WrongAnswer.fewOf(states.stream().map(anomalies::allowed)));
    boolean flag = wrong.witness().answer() instanceof Answer.Flag;
    Fact fact = flag ? Fact.Type.UNEXPLAINED.of() : wrong.leaked().orElseGet(anomalies::fact);
    return wrong.violation(fact, flag ? "" : allowed).with(WrongAnswer.expected(expected));
  }

  static String show(Budgeted held) {
    return show(held, "forgotten");
  }

  /** With the words for what may have become of the doubtful messages. */
  private static String show(Budgeted held, String fate) {
    String all = ConversationOperation.HISTORY.show(new Answer.Messages(held.messages()));
    String count = held.doubtful() == 1 ? "" : held.doubtful() + " ";
    return held.doubtful() == 0 ? all : all + " (the first " + count + "may be " + fate + ")";
  }

  private String allowed(Budgeted held) {
    String state = wrong.contract().rewords() ? show(held, "in a summary") : show(held);
    return (wrong.witness().type() == ConversationOperation.HISTORY ? "" : "the end of ") + state;
  }

  private Fact fact() {
    Call witness = wrong.witness();
    List<Call> writes = wrong.writes().filter(wrong::inScope).toList();
    Set<String> texts =
        writes.stream()
            .flatMap(write -> write.operation().texts().stream())
            .collect(Collectors.toSet());
    List<Message> written = new ArrayList<>(witness.answer().messages());
    written.removeIf(each -> wrong.contract().rewords() && !texts.contains(each.content()));
    Set<String> told = Budgeted.tokensIn(witness.answer().messages());
    Set<String> unheld = new TreeSet<>(told);
    states.forEach(held -> unheld.removeAll(held.tokens()));
    Map<String, List<Call>> byToken = WrongAnswer.writers(writes.stream(), Token::of);
    if (wrong.contract().rewords() && !states.isEmpty() && !unheld.isEmpty()) {
      String token = unheld.iterator().next();
      return (byToken.containsKey(token) ? Fact.Type.REMOVED : Fact.Type.INVENTED).of(token);
    }
    List<Answer> nearest = states.stream().flatMap(held -> nearest(held, written)).toList();
    Answer plain = new Answer.Messages(new Values(wrong.contract().fields()).messages(written));
    if (!nearest.contains(plain)) {
      Call without = witness.ending(new Outcome.Ok(plain), witness.end());
      WrongAnswer stripped =
          new WrongAnswer(wrong.contract(), wrong.history(), without, wrong.outdated());
      return new AllowedAnswers(stripped, states.stream().map(Budgeted::messages).toList(), nearest)
          .fact();
    }
    return states.stream()
        .flatMap(held -> held.messages().stream().map(Message::content))
        .filter(
            text ->
                wrong.contract().rewords() && Token.isIn(text) && !told.contains(Token.of(text)))
        .map(Token::of)
        .max(Comparator.comparing(token -> isAcknowledged(byToken, token)))
        .map(token -> Fact.Type.NOT_SUMMARISED.missed(token, isAcknowledged(byToken, token)))
        .orElse(Fact.Type.UNEXPLAINED.of());
  }

  private static boolean isAcknowledged(Map<String, List<Call>> writers, String token) {
    return writers.getOrDefault(token, List.of()).stream().anyMatch(Call::ok);
  }

  private Stream<Answer> nearest(Budgeted held, List<Message> written) {
    Set<String> shown =
        written.stream().map(each -> Token.of(each.content())).collect(Collectors.toSet());
    Call witness = wrong.witness();
    int count =
        witness.type() == ConversationOperation.POP
            ? 1
            : witness.operation().count().orElse(held.size());
    return Eviction.of(wrong.contract(), held.messages(), held.loose().isEmpty()).stream()
        .map(
            eviction ->
                eviction.kept(
                    IntStream.range(0, held.doubtful())
                        .filter(
                            at ->
                                !eviction.pinned().contains(at)
                                    && shown.contains(Token.of(held.messages().get(at).content())))
                        .findFirst()
                        .orElse(held.doubtful())))
        .map(kept -> new Answer.Messages(ConversationModel.newest(kept, count)));
  }
}
