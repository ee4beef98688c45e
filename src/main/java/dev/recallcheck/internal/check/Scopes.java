package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.OperationType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Splits calls into groups that are legal or not each on its own. Where items have ids, a group is
 * a user, or everybody once an item is shared. Otherwise it is a user and a session, unless an
 * operation spans a user's sessions.
 */
final class Scopes {
  private Scopes() {}

  /** The methods that a record gets cost more at their first use than most histories do. */
  private record CallerKey(Caller caller) {

    @Override
    public int hashCode() {
      return caller.user().hashCode() * 0x9e3779b1 + Objects.hashCode(caller.session());
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof CallerKey key
          && caller.user().equals(key.caller.user())
          && Objects.equals(caller.session(), key.caller.session())
          && Objects.equals(caller.agent(), key.caller.agent());
    }
  }

  static List<List<Call>> of(Contract contract, List<Call> calls) {
    Memory memory = contract.memory();
    Set<String> spanned =
        calls.stream()
            .filter(call -> call.type().has(OperationType.Trait.SPANS_USER))
            .map(call -> call.operation().caller().user())
            .collect(Collectors.toSet());
    List<List<Call>> scopes = new ArrayList<>();
    Map<Object, List<Call>> byKey = new HashMap<>();
    Caller previous = null;
    List<Call> scope = List.of();
    for (Call call : calls) {
      Caller caller = call.operation().caller();
      if (memory.identifiesItems() && call.type().takes(Argument.READERS)) {
        return List.of(calls);
      }
      @SuppressWarnings("ReferenceEquality") // It only saves a look-up.
      boolean same = caller == previous;
      if (!same) {
        boolean byUser = memory.identifiesItems() || spanned.contains(caller.user());
        Object key = byUser ? caller.user() : new CallerKey(caller);
        scope = byKey.get(key);
        if (scope == null) {
          scope = new ArrayList<>();
          byKey.put(key, scope);
          scopes.add(scope);
        }
        previous = caller;
      }
      scope.add(call);
    }
    return scopes;
  }
}
