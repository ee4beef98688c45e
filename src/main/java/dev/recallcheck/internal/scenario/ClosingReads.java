package dev.recallcheck.internal.scenario;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The reads that end a scenario: every scope that it names, through every read path. */
public final class ClosingReads {
  private static final int MOST_CLIENTS = 3;
  private static final int MOST_GETS = 4;
  private static final int MOST_STRANGERS = 2;

  /** Shares no word with any generated text, so that about half of all records score below zero. */
  private static final String FAR_QUERY = "anything";

  private ClosingReads() {}

  /** Each client reads for itself, so that one replica's stale cache shows. */
  public static List<Step.Invoke> of(Scenario scenario, Contract contract, Profile profile) {
    Map<Caller, List<Operation>> scopes = new LinkedHashMap<>();
    Map<Caller, Caller> callers = new HashMap<>();
    for (Step.Invoke invoke : scenario.invokes()) {
      Caller caller = invoke.operation().caller();
      Stream.concat(Stream.of(caller.user()), invoke.operation().readers().stream())
          .map(user -> new Caller(user, caller.session(), caller.agent()))
          .forEach(
              named -> {
                callers.put(contract.scope(named), named);
                scopes
                    .computeIfAbsent(contract.scope(named), key -> new ArrayList<>())
                    .addAll(invoke.calls());
              });
    }
    List<Operation> reads = new ArrayList<>();
    scopes.forEach(
        (scope, operations) -> {
          Caller caller = callers.getOrDefault(scope, scope);
          reads.addAll(
              contract.memory() == Memory.CONVERSATION
                  ? conversation(caller)
                  : longTerm(caller, operations));
        });
    Stream<Step.Invoke> byStrangers =
        namedInMetadata(scenario)
            .filter(caller -> !scopes.containsKey(contract.scope(caller)))
            .limit(MOST_STRANGERS)
            .map(
                caller ->
                    profile.offers(OperationType.LIST)
                        ? new Operation.Whole(OperationType.LIST, caller)
                        : new Operation.Search(caller, new Query(FAR_QUERY, 10)))
            .map(read -> new Step.Invoke(Call.CLOSING, scenario.clients().first(), read));
    Stream<Step.Invoke> byOwners =
        scenario.clients().stream()
            .limit(MOST_CLIENTS)
            .flatMap(
                client ->
                    reads.stream()
                        .filter(read -> profile.offers(read.type()))
                        .map(read -> new Step.Invoke(Call.CLOSING, client, read)));
    return Stream.concat(byOwners, byStrangers).toList();
  }

  /** The users whom a record's metadata names, since a layer may take one for its owner. */
  private static Stream<Caller> namedInMetadata(Scenario scenario) {
    return scenario.operations().stream()
        .filter(operation -> operation.type().memory() == Memory.LONG_TERM)
        .flatMap(
            operation ->
                Inventory.of(List.of(operation)).maps().stream()
                    .flatMap(metadata -> metadata.values().stream())
                    .filter(value -> value instanceof String name && Show.isPlainName(name))
                    .map(
                        user ->
                            new Caller(
                                String.valueOf(user),
                                operation.caller().session(),
                                operation.caller().agent())))
        .distinct();
  }

  private static List<Operation> conversation(Caller caller) {
    return List.of(new Operation.ReadHistory(caller, null), new Operation.ReadHistory(caller, 2));
  }

  private static List<Operation> longTerm(Caller caller, List<Operation> operations) {
    List<Operation> reads =
        new ArrayList<>(List.of(new Operation.Whole(OperationType.LIST, caller)));
    operations.stream()
        .flatMap(operation -> operation.ids().stream())
        .distinct()
        .limit(MOST_GETS)
        .forEach(id -> reads.add(new Operation.ById(OperationType.GET, caller, id)));
    List<String> texts = operations.stream().flatMap(op -> op.texts().stream()).toList();
    int k = Math.max(10, texts.size() + 1);
    reads.add(new Operation.Search(caller, new Query(FAR_QUERY, k)));
    String newest = texts.isEmpty() ? "" : Token.of(texts.get(texts.size() - 1));
    if (Show.isPlainName(newest)) {
      reads.add(new Operation.Search(caller, new Query(newest, 2)));
    }
    return reads;
  }
}
