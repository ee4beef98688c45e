package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.spi.Scope;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a user's test adds to a contract. It is code, and so no file holds it.
 *
 * @param texts null if the user supplies none, and likewise {@code metadata}
 */
public record Additions(
    List<OwnOperationType<?, ?>> operations,
    List<Invariant> invariants,
    Map<IdField, Samples<String>> ids,
    @Nullable Samples<String> texts,
    @Nullable Samples<Map<String, @Nullable Object>> metadata) {
  public static final Additions NONE = new Additions(List.of(), List.of(), Map.of(), null, null);

  public Additions {
    requireUnique(operations.stream().map(type -> "the operation " + type).toList());
    requireUnique(invariants.stream().map(Invariant::toString).toList());
  }

  /** A text as its arbitrary gave it, before a token was put in; empty if that did not give it. */
  public Optional<String> drawnText(String text) {
    return Stream.of(text, text.replace(Token.of(text), "%s"))
        .filter(drawn -> texts != null && texts.gave(drawn))
        .findFirst();
  }

  private static void requireUnique(List<String> names) {
    for (String name : names) {
      if (Collections.frequency(names, name) > 1) {
        throw new SetupException(name + " is declared twice");
      }
    }
  }

  /** Throws unless each can be put to the test on a layer with this contract and these features. */
  public void requireFit(Contract contract, Set<Feature> features) {
    Memory memory = contract.memory();
    invariants.forEach(each -> requireScope(each.toString(), each.scope(), memory));
    for (OwnOperationType<?, ?> type : operations) {
      requireScope("the operation " + type, type.declared().scope(), memory);
      if (!type.declared().isAtomic()
          && contract.visibility().of(type) != Contract.Consistency.LINEARIZABLE) {
        throw new SetupException(
            "the operation "
                + type
                + " is a read that is not atomic and may be stale, so none of its answers could be judged");
      }
    }
    Set<IdField> missing = new TreeSet<>(ids.keySet());
    Caller caller = memory.caller(features, "", "", "");
    IdField.in(memory.write(caller, "", "", Map.of())).forEach(id -> missing.remove(id.getKey()));
    if (!missing.isEmpty()) {
      throw new SetupException(
          "an arbitrary is given for "
              + missing.iterator().next().plural
              + ", which the calls of this layer do not have");
    }
  }

  private static void requireScope(String what, Scope<?> scope, Memory memory) {
    if (scope.memory() != memory.adapter()) {
      throw new SetupException(what + " has a scope that " + memory.name() + " memory lacks");
    }
  }
}
