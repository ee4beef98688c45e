package dev.recallcheck.internal.check;

import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.memories.conversation.ConversationModel;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Names a wrong answer about a conversation, by comparing it with the answers that were allowed.
 */
final class MessageNaming {
  private final WrongAnswer evidence;
  private final Call witness;
  private final List<String> seen;
  private final List<Content> states;
  private final List<List<String>> allowed;
  private final String allowedText;

  MessageNaming(WrongAnswer evidence, Judgement judgement, ConversationModel model) {
    this.evidence = evidence;
    this.witness = evidence.witness();
    this.seen = WrongAnswer.tokens(witness.answer().texts());
    List<Content> met =
        judgement.conflicts(witness).values().stream().flatMap(Set::stream).toList();
    // Where this answer fits, another call's does not: two pops cannot take one message.
    List<Content> others =
        met.stream()
            .filter(held -> !model.answers(witness.operation(), held).contains(witness.answer()))
            .toList();
    this.states = others.isEmpty() ? met : others;
    List<Answer> answers =
        states.stream().flatMap(held -> model.answers(witness.operation(), held).stream()).toList();
    this.allowed = answers.stream().map(answer -> WrongAnswer.tokens(answer.texts())).toList();
    this.allowedText = WrongAnswer.either(answers.stream().map(a -> witness.type().show(a)));
  }

  Violation name() {
    return evidence
        .leaked(allowedText)
        .or(this::resurrection)
        .or(this::duplicate)
        .or(this::reorder)
        .or(this::corruption)
        .or(this::halfReplaced)
        .or(this::lostWrite)
        .or(this::torn)
        .orElseGet(() -> evidence.inconsistent(allowedText));
  }

  private Optional<Violation> resurrection() {
    Set<String> possible = new HashSet<>();
    states.forEach(held -> held.messages().forEach(m -> possible.add(Token.of(m.content()))));
    return seen.stream()
        .filter(token -> !possible.contains(token))
        .filter(this::wasRemoved)
        .findFirst()
        .map(token -> evidence.resurrected(token, allowedText));
  }

  private boolean wasRemoved(String token) {
    List<Call> writers = own(token);
    return evidence
        .writes()
        .filter(call -> evidence.inScope(call) && !call.equals(witness))
        .filter(call -> removes(call, WrongAnswer.tokens(call.answer().texts()).contains(token)))
        .anyMatch(call -> writers.stream().anyMatch(w -> !w.equals(call) && !call.before(w)));
  }

  /** Whether the call removes a message that was there, given whether it returned that one. */
  static boolean removes(Call call, boolean returned) {
    return switch ((ConversationOperation) call.type()) {
      case CLEAR, REPLACE -> true;
      case REPLACE_IF -> call.answer().equals(new Answer.Flag(true));
      case POP -> returned;
      default -> false;
    };
  }

  private Optional<Violation> duplicate() {
    Map<String, Integer> written = new HashMap<>();
    evidence
        .writes()
        .filter(evidence::inScope)
        .flatMap(call -> call.operation().texts().stream())
        .forEach(text -> written.merge(Token.of(text), 1, Integer::sum));
    return seen.stream()
        .filter(t -> written.containsKey(t) && Collections.frequency(seen, t) > written.get(t))
        .findFirst()
        .map(token -> evidence.duplicated(token, allowedText));
  }

  private Optional<Violation> reorder() {
    boolean reordered =
        !allowed.contains(seen)
            && allowed.stream().anyMatch(a -> a.size() == seen.size() && minus(a, seen).isEmpty());
    return reordered ? Optional.of(evidence.reordered(allowedText)) : Optional.empty();
  }

  /** The right messages with wrong fields, or with a content that nobody wrote in their place. */
  private Optional<Violation> corruption() {
    if (witness.type() == ConversationOperation.REPLACE_IF) {
      return Optional.empty();
    }
    for (List<String> answer : allowed) {
      if (answer.size() == seen.size()
          && IntStream.range(0, seen.size())
              .allMatch(i -> answer.get(i).equals(seen.get(i)) || own(seen.get(i)).isEmpty())) {
        return Optional.of(
            evidence.violation(Anomaly.CORRUPTION, "a message came back changed", allowedText));
      }
    }
    return Optional.empty();
  }

  /** Nothing is lost or late if a read falls between a replace's clearing and its writing. */
  private Optional<Violation> halfReplaced() {
    boolean between =
        witness.answer().equals(new Answer.Messages(List.of()))
            && evidence
                .writes()
                .filter(call -> evidence.inScope(call) && call.ok() && call.overlaps(witness))
                .anyMatch(call -> removes(call, false) && !call.operation().texts().isEmpty());
    String summary =
        "a replace shows half done: the old messages are gone, and the new are not there";
    return between
        ? Optional.of(new Violation(Anomaly.TORN_RECORD, summary, witness, allowedText, false))
        : Optional.empty();
  }

  private Optional<Violation> lostWrite() {
    if (allowed.isEmpty() || allowed.stream().anyMatch(answer -> minus(answer, seen).isEmpty())) {
      return Optional.empty();
    }
    List<Set<String>> missing =
        allowed.stream()
            .<Set<String>>map(answer -> new LinkedHashSet<>(minus(answer, seen)))
            .toList();
    Set<String> acknowledged = new HashSet<>();
    evidence
        .writes()
        .filter(call -> call.ok() && evidence.inScope(call))
        .forEach(call -> acknowledged.addAll(WrongAnswer.tokens(call.operation().texts())));
    String lost =
        missing.stream()
            .flatMap(Set::stream)
            .max(
                Comparator.<String, Boolean>comparing(acknowledged::contains)
                    .thenComparing(token -> missing.stream().allMatch(m -> m.contains(token))))
            .orElseThrow();
    String what = WrongAnswer.missing(acknowledged.contains(lost));
    return evidence
        .wrongPart(lost, allowedText)
        .or(() -> Optional.of(evidence.about(lost, Anomaly.LOST_WRITE, what, allowedText)));
  }

  private Optional<Violation> torn() {
    boolean torn =
        evidence
            .writes()
            .filter(call -> evidence.inScope(call) && (!call.ok() || call.overlaps(witness)))
            .map(call -> WrongAnswer.tokens(call.operation().texts()))
            .anyMatch(batch -> !seen.containsAll(batch) && !Collections.disjoint(batch, seen));
    return torn ? Optional.of(evidence.torn(allowedText)) : Optional.empty();
  }

  private List<Call> own(String token) {
    return evidence.writers(token).stream().filter(evidence::inScope).toList();
  }

  private static List<String> minus(List<String> all, List<String> some) {
    List<String> rest = new ArrayList<>(all);
    some.forEach(rest::remove);
    return rest;
  }
}
