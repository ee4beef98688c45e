package dev.recallcheck.internal.scenario;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The reads that end a scenario: every scope that it names, through every read path. */
public final class ClosingReads {
  private static final int MOST_CLIENTS = 3;
  private static final int MOST_STRANGERS = 2;

  private ClosingReads() {}

  /** Each client reads for itself, so that one replica's stale cache shows. */
  public static List<Step.Invoke> of(Scenario scenario, Contract contract, Profile profile) {
    Map<Caller, List<Operation>> scopes = new LinkedHashMap<>();
    Map<Caller, Caller> callers = new HashMap<>();
    for (Step.Invoke invoke : scenario.invokes()) {
      Caller caller = invoke.operation().caller();
      List<String> users = new ArrayList<>(List.of(caller.user()));
      users.addAll(invoke.operation().readers());
      for (String user : users) {
        Caller named = new Caller(user, caller.session(), caller.agent());
        callers.put(contract.scope(named), named);
        scopes
            .computeIfAbsent(contract.scope(named), key -> new ArrayList<>())
            .addAll(invoke.calls());
      }
    }
    List<Operation> reads = new ArrayList<>();
    scopes.forEach(
        (scope, operations) ->
            offered(contract, profile, callers.getOrDefault(scope, scope), operations)
                .forEach(reads::add));
    Stream<Step.Invoke> byOwners =
        scenario.clients().stream()
            .limit(MOST_CLIENTS)
            .flatMap(
                client -> reads.stream().map(read -> new Step.Invoke(Call.CLOSING, client, read)));
    Stream<Step.Invoke> byStrangers =
        namedInMetadata(scenario)
            .filter(caller -> !scopes.containsKey(contract.scope(caller)))
            .limit(MOST_STRANGERS)
            .flatMap(caller -> offered(contract, profile, caller, List.of()).limit(1))
            .map(read -> new Step.Invoke(Call.CLOSING, scenario.clients().first(), read));
    return Stream.concat(byOwners, byStrangers).toList();
  }

  private static Stream<Operation> offered(
      Contract contract, Profile profile, Caller caller, List<Operation> operations) {
    return contract.memory().closingReads(caller, operations).stream()
        .filter(read -> profile.offers(read.type()));
  }

  /** The users whom an item's metadata names, since a layer may take one for its owner. */
  private static Stream<Caller> namedInMetadata(Scenario scenario) {
    List<Caller> named = new ArrayList<>();
    for (Operation operation : scenario.operations()) {
      Caller writer = operation.caller();
      if (operation.type().memory().identifiesItems()) {
        Inventory.of(List.of(operation)).maps().stream()
            .flatMap(metadata -> metadata.values().stream())
            .filter(value -> value instanceof String name && Show.isPlainName(name))
            .forEach(
                user ->
                    named.add(new Caller(String.valueOf(user), writer.session(), writer.agent())));
      }
    }
    return named.stream().distinct();
  }
}
