package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.spi.Scope;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  /** Throws unless each can be put to the test on a layer that offers this. */
  public void requireFit(Contract contract, Set<OperationType> offered, Set<Feature> features) {
    invariants.forEach(invariant -> requireFit(invariant, contract, offered));
    operations.forEach(type -> requireFit(type, contract));
    if (!operations.isEmpty() && (contract.forgets() || contract.rewords())) {
      throw new SetupException(
          "the model of the operation "
              + operations.get(0)
              + " needs all that the memory holds, which this contract leaves to the layer");
    }
    Memory memory = contract.memory();
    Operation write = memory.write(memory.caller(features, "", "", ""), "", "", Map.of());
    ids.forEach(
        (field, samples) -> {
          String given = "an arbitrary is given for " + field.plural;
          if (IdField.in(write).stream().noneMatch(id -> id.getKey() == field)) {
            throw new SetupException(given + ", which the calls of this layer do not have");
          }
          if (samples.usual().stream().noneMatch(id -> contract.input().accepts(field, id))) {
            throw new SetupException(given + ", and the contract's input rules its values out");
          }
        });
  }

  private static void requireFit(
      Invariant invariant, Contract contract, Set<OperationType> offered) {
    requireScope(invariant.toString(), invariant.scope(), contract.memory());
    if (!invariant.scope().spansUser()) {
      return;
    }
    OperationType read =
        contract.memory().operations().stream()
            .filter(type -> type.has(OperationType.Trait.SHOWS_ALL))
            .findFirst()
            .orElseThrow();
    if (!offered.contains(read)) {
      throw new SetupException(
          invariant + " needs " + read.spelling() + ", which the layer does not offer");
    }
    if (!contract.memory().identifiesItems()
        && isStale(read, contract)
        && contract.visibility().deadline() == null) {
      throw new SetupException(
          invariant + " needs fresh reads of all sessions, and so a deadline in the contract");
    }
  }

  private static void requireFit(OwnOperationType<?, ?> type, Contract contract) {
    String what = "the operation " + type;
    requireScope(what, type.declared().scope(), contract.memory());
    if (!type.declared().isAtomic() && !type.declared().scope().spansUser()) {
      throw new SetupException(what + " is on one thing, so notAtomic() has no meaning for it");
    }
    if (!type.declared().isAtomic() && isStale(type, contract)) {
      throw new SetupException(
          what
              + " is a read that is not atomic and may be stale, so none of its answers could be judged");
    }
  }

  private static boolean isStale(OperationType read, Contract contract) {
    return contract.visibility().of(read) != Contract.Consistency.LINEARIZABLE;
  }

  private static void requireScope(String what, Scope<?> scope, Memory memory) {
    if (scope.memory() != memory.adapter()) {
      throw new SetupException(what + " has a scope that " + memory.name() + " memory lacks");
    }
  }
}
