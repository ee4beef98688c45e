package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A wrong answer in its history, and the facts that are found alike in every kind of memory.
 *
 * @param history the whole history, with the calls after the witness
 * @param outdated whether the answer was right at some earlier time
 */
public record WrongAnswer(Contract contract, History history, Call witness, boolean outdated) {
  private static final int MOST_SHOWN = 4;

  /** The writes that began before the witness ended, and that may have had an effect. */
  public Stream<Call> writes() {
    return history.calls().stream()
        .filter(call -> call.type().writes() && !witness.before(call))
        .filter(call -> !(call.outcome() instanceof Outcome.Rejected) && !call.conflicted());
  }

  public Caller scope(Call call) {
    return contract.scope(call.operation().caller());
  }

  public boolean inScope(Call call) {
    return scope(call).equals(scope(witness));
  }

  /** The calls on the witness's scope that show what it held by then, or later. */
  public Stream<Call> laterCalls() {
    return history.calls().stream()
        .filter(this::inScope)
        .filter(call -> !call.before(witness) || call.step() == Call.CLOSING);
  }

  /** For the key of each text, the calls that wrote it, each as often as it did. */
  public static Map<String, List<Call>> writers(Stream<Call> writes, UnaryOperator<String> key) {
    Map<String, List<Call>> writers = new HashMap<>();
    for (Call write : writes.toList()) {
      for (String text : write.operation().texts()) {
        writers.computeIfAbsent(key.apply(text), first -> new ArrayList<>()).add(write);
      }
    }
    return writers;
  }

  /** The first of these that shows more often than its writers wrote it. */
  public static Optional<Fact> repeated(List<String> seen, Map<String, List<Call>> writers) {
    Map<String, Integer> times = new HashMap<>();
    for (String text : seen) {
      List<Call> wrote = writers.get(text);
      if (wrote != null && times.merge(text, 1, Integer::sum) > wrote.size()) {
        return Optional.of(Fact.Type.REPEATED.of(text));
      }
    }
    return Optional.empty();
  }

  /** A text that the witness returned, although only others could read it. */
  public Optional<Fact> leaked() {
    Map<String, List<Call>> writers = writers(writes(), Token::of);
    for (String token : contract.tokens(witness.answer().texts())) {
      List<Call> wrote = writers.get(token);
      if (wrote != null && !token.isEmpty() && wrote.stream().noneMatch(this::isReadable)) {
        Call last = wrote.get(wrote.size() - 1);
        List<String> values = List.of(token, Show.scope(scope(last)), Show.scope(scope(witness)));
        return Optional.of(new Fact(Fact.Type.LEAKED, values, last));
      }
    }
    return Optional.empty();
  }

  /** An edit names no readers, and is read by those with whom its item was shared. */
  private boolean isReadable(Call write) {
    String reader = witness.operation().caller().user();
    Operation edit = write.operation();
    if (inScope(write)
        || (witness.type().spansSessions() && edit.caller().user().equals(reader))
        || edit.readers().contains(reader)) {
      return true;
    }
    if (edit.caller().user().equals(reader) && !contract.memory().identifiesItems()) {
      // A user's operation may show or move what any of their sessions holds.
      return Stream.concat(Stream.of(witness), writes())
          .anyMatch(
              call ->
                  call.type().has(Trait.OWN)
                      && call.type().has(Trait.SPANS_USER)
                      && contract.meet(call.operation(), edit));
    }
    return write.type().has(Trait.EDITS)
        && writes()
            .map(Call::operation)
            .filter(share -> share.readers().contains(reader) && share.ids().equals(edit.ids()))
            .anyMatch(share -> share.caller().user().equals(edit.caller().user()));
  }

  public Verdict.Violation violation(Fact fact, String allowed) {
    return new Verdict.Violation(witness, List.of(fact), allowed);
  }

  public static Fact expected(Stream<String> texts) {
    return Fact.Type.EXPECTED.of(texts.distinct().toArray(String[]::new));
  }

  public static List<String> tokens(List<String> texts) {
    return texts.stream().map(Token::of).toList();
  }

  /** At most four of these, shortest first, and then a word for the rest. */
  public static List<String> fewOf(Stream<String> choices) {
    List<String> all =
        choices
            .distinct()
            .sorted(Comparator.comparingInt(String::length).thenComparing(choice -> choice))
            .toList();
    return all.size() <= MOST_SHOWN
        ? all
        : Stream.concat(all.stream().limit(MOST_SHOWN), Stream.of("others")).toList();
  }
}
