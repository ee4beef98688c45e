package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.check.WrongAnswer.tokens;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Compares a wrong answer, token by token, with the answers that were allowed. */
final class AllowedAnswers extends ConversationAnomalies {
  private final Set<String> possible = new HashSet<>();
  private final List<List<String>> allowed;

  AllowedAnswers(WrongAnswer wrong, List<List<Message>> states, List<Answer> answers) {
    super(wrong, Token::of);
    states.forEach(held -> held.forEach(m -> possible.add(Token.of(m.content()))));
    this.allowed = answers.stream().map(answer -> tokens(answer.texts())).toList();
  }

  @Override
  boolean wasRemoved(String token) {
    return !possible.contains(token)
        && writes.stream()
            .filter(call -> !call.equals(witness))
            .filter(call -> removes(call, tokens(call.answer().texts()).contains(token)))
            .anyMatch(
                call ->
                    writersOf(token).stream().anyMatch(w -> !w.equals(call) && !call.before(w)));
  }

  @Override
  boolean isReordered() {
    return !allowed.contains(seen)
        && allowed.stream()
            .anyMatch(answer -> answer.size() == seen.size() && unseen(answer).isEmpty());
  }

  @Override
  Optional<Fact> changed() {
    return Fact.Type.CHANGED_MESSAGE.when(
        !(witness.answer() instanceof Answer.Flag) && allowed.stream().anyMatch(this::isInPlace));
  }

  /** Whether each of these messages shows, or a content that nobody wrote shows in its place. */
  private boolean isInPlace(List<String> answer) {
    return answer.size() == seen.size()
        && IntStream.range(0, seen.size())
            .allMatch(i -> answer.get(i).equals(seen.get(i)) || writersOf(seen.get(i)).isEmpty());
  }

  @Override
  Optional<Fact> incomplete() {
    if (isInsideReplace()) {
      return Optional.of(Fact.Type.HALF_REPLACED.of());
    }
    List<Set<String>> missing = allowed.stream().map(this::unseen).toList();
    if (missing.isEmpty() || missing.contains(Set.of())) {
      return Fact.Type.PARTLY_WRITTEN.when(isTorn());
    }
    Comparator<String> surest =
        Comparator.comparing(this::isAcknowledged)
            .thenComparing(token -> missing.stream().allMatch(each -> each.contains(token)));
    String lost = missing.stream().flatMap(Set::stream).max(surest).orElseThrow();
    return missingFromPart(lost)
        .or(() -> Optional.of(Fact.Type.MISSING.missed(lost, isAcknowledged(lost))));
  }

  /** Nothing is lost or late if a read falls between a replace's clearing and its writing. */
  private boolean isInsideReplace() {
    return witness.answer().equals(new Answer.Messages(List.of()))
        && writes.stream()
            .filter(call -> call.ok() && call.overlaps(witness))
            .anyMatch(call -> removes(call, false) && !call.operation().texts().isEmpty());
  }

  private boolean isTorn() {
    return writes.stream()
        .filter(call -> !call.ok() || call.overlaps(witness))
        .map(call -> tokens(call.operation().texts()))
        .anyMatch(batch -> !seen.containsAll(batch) && !Collections.disjoint(batch, seen));
  }

  private boolean isAcknowledged(String token) {
    return writersOf(token).stream().anyMatch(Call::ok);
  }

  private Set<String> unseen(List<String> answer) {
    List<String> rest = new ArrayList<>(answer);
    seen.forEach(rest::remove);
    return new LinkedHashSet<>(rest);
  }
}
