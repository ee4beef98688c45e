package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.History;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the answers that hold a text which no call wrote for their reader, or such a token if the
 * layer may reword texts. Such an answer is wrong in any order and under any contract, so it takes
 * no search to prove.
 */
final class Strays {
  private final Contract contract;
  private final History history;
  private final Map<Caller, Set<String>> written = new HashMap<>();

  /** Empty unless some answer has texts of several sessions. */
  private final Map<String, Set<String>> byUser = new HashMap<>();

  /** By user: the scopes that ever shared a record with them. */
  private final Map<String, Set<Caller>> sharers = new HashMap<>();

  Strays(Contract contract, History history) {
    this.contract = contract;
    this.history = history;
    for (Call call : history.calls()) {
      if (call.type().writes()) {
        Caller scope = scope(call);
        written
            .computeIfAbsent(scope, key -> new HashSet<>())
            .addAll(traces(call.operation().texts()));
        for (String reader : call.operation().readers()) {
          sharers.computeIfAbsent(reader, key -> new HashSet<>()).add(scope);
        }
      }
    }
    if (history.calls().stream()
        .anyMatch(call -> call.type().spansSessions() && !call.answer().hits().isEmpty())) {
      written.forEach(
          (scope, texts) ->
              byUser.computeIfAbsent(scope.user(), user -> new HashSet<>()).addAll(texts));
    }
  }

  /** The first such answer, as a leak or else as an invention. */
  Optional<Violation> first() {
    return calls().findFirst().map(read -> new Violation(read, List.of(fact(read)), ""));
  }

  /** The first such answer with a text that was written in this call's scope. */
  Optional<Violation> leakFrom(Call call) {
    for (Call read : calls().toList()) {
      Fact fact = fact(read);
      if (fact.writer() != null && scope(fact.writer()).equals(scope(call))) {
        return Optional.of(new Violation(read, List.of(fact), "only what the reader may read"));
      }
    }
    return Optional.empty();
  }

  private Fact fact(Call read) {
    Fact invented = Fact.Type.INVENTED.of(textIn(read).orElseThrow());
    return new WrongAnswer(contract, history, read, false).leaked().orElse(invented);
  }

  /** The calls with such an answer, in the order of their ends. */
  Stream<Call> calls() {
    return history.calls().stream()
        .filter(call -> textIn(call).isPresent())
        .sorted(Comparator.comparingLong(call -> call.end().order()));
  }

  private Optional<String> textIn(Call call) {
    String user = call.operation().caller().user();
    Set<String> own =
        call.type().spansSessions() ? byUser.getOrDefault(user, Set.of()) : textsOf(scope(call));
    Set<Caller> others = sharers.getOrDefault(user, Set.of());
    return traces(call.answer().texts()).stream()
        .filter(text -> !own.contains(text))
        .filter(text -> others.stream().noneMatch(scope -> textsOf(scope).contains(text)))
        .findFirst();
  }

  private List<String> traces(List<String> texts) {
    return contract.rewords() ? contract.tokens(texts) : texts;
  }

  private Caller scope(Call call) {
    return contract.scope(call.operation().caller());
  }

  private Set<String> textsOf(Caller scope) {
    return written.getOrDefault(scope, Set.of());
  }
}
