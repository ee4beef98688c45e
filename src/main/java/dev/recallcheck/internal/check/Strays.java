package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the answers that hold a text which no call wrote for their reader. Such an answer is wrong
 * in any order and under any contract, so it takes no search to prove.
 */
final class Strays {
  private final Contract contract;
  private final List<Call> calls;
  private final Map<Caller, Set<String>> written = new HashMap<>();

  /** By user: the scopes that ever shared a record with them. */
  private final Map<String, Set<Caller>> sharers = new HashMap<>();

  Strays(Contract contract, List<Call> calls) {
    this.contract = contract;
    this.calls = calls;
    for (Call call : calls) {
      if (call.type().writes()) {
        Caller scope = contract.scope(call.operation().caller());
        written.computeIfAbsent(scope, key -> new HashSet<>()).addAll(call.operation().texts());
        for (String reader : call.operation().readers()) {
          sharers.computeIfAbsent(reader, key -> new HashSet<>()).add(scope);
        }
      }
    }
  }

  /** The calls with such an answer, in the order of their ends. */
  Stream<Call> calls() {
    return calls.stream()
        .filter(call -> textIn(call).isPresent())
        .sorted(Comparator.comparingLong(call -> call.end().order()));
  }

  Optional<String> textIn(Call call) {
    Caller reader = call.operation().caller();
    Set<String> own = textsOf(contract.scope(reader));
    Set<Caller> others = sharers.getOrDefault(reader.user(), Set.of());
    return call.answer().texts().stream()
        .filter(text -> !own.contains(text))
        .filter(text -> others.stream().noneMatch(scope -> textsOf(scope).contains(text)))
        .findFirst();
  }

  private Set<String> textsOf(Caller scope) {
    return written.getOrDefault(scope, Set.of());
  }
}
