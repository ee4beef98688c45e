package dev.recallcheck.internal.scenario;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reads that end a scenario: every scope that it names, through every read path. */
public final class ClosingReads {
  private static final int MOST_CLIENTS = 3;
  private static final int MOST_STRANGERS = 2;

  private ClosingReads() {}

  /** The first client reads every scope. Others read those that they may have a stale copy of. */
  public static List<Step.Invoke> of(Scenario scenario, Contract contract, Profile profile) {
    Map<Caller, List<Operation>> scopes = new HashMap<>();
    Map<Caller, Caller> owners = new LinkedHashMap<>();
    for (Step.Invoke invoke : scenario.invokes()) {
      Caller caller = invoke.operation().caller();
      List<Caller> named = new ArrayList<>(List.of(caller));
      invoke.operation().readers().forEach(reader -> named.add(asUser(caller, reader)));
      for (Caller owner : named) {
        Caller scope = contract.scope(owner);
        owners.put(scope, owner);
        scopes.computeIfAbsent(scope, key -> new ArrayList<>()).addAll(invoke.calls());
      }
    }
    List<Operation> reads = new ArrayList<>();
    owners.forEach(
        (scope, owner) ->
            reads.addAll(ofScope(owner, scopes.getOrDefault(scope, List.of()), contract, profile)));
    // A read that names no session is judged by what the others have shown.
    reads.sort(Comparator.comparing(read -> read.type().spansSessions()));
    List<Step.Invoke> closing = new ArrayList<>();
    List<Integer> clients = scenario.clients().stream().limit(MOST_CLIENTS).toList();
    for (int client : clients) {
      Set<String> met = usersMetBy(client, scenario);
      boolean all = client == clients.get(0);
      reads.stream()
          .distinct()
          .filter(read -> all || met.contains(read.caller().user()))
          .forEach(read -> closing.add(new Step.Invoke(Call.CLOSING, client, read)));
    }
    scenario.operations().stream()
        .filter(operation -> contract.memory().identifiesItems())
        .flatMap(ClosingReads::namedInMetadata)
        .distinct()
        .filter(stranger -> !scopes.containsKey(contract.scope(stranger)))
        .limit(MOST_STRANGERS)
        .map(stranger -> contract.memory().closingReads(stranger, List.of()))
        .flatMap(all -> all.stream().filter(read -> profile.offers(read.type())).limit(1))
        .forEach(read -> closing.add(new Step.Invoke(Call.CLOSING, clients.get(0), read)));
    return closing;
  }

  /** A read by each path of what these operations have left, the broadest first. */
  public static List<Operation> ofScope(
      Caller owner, List<Operation> operations, Contract contract, Profile profile) {
    String id = operations.stream().flatMap(each -> each.ids().stream()).findFirst().orElse("r1");
    Stream<Operation> own =
        contract.additions().operations().stream()
            .filter(
                type ->
                    !type.writes()
                        && (owner.session() != null || contract.memory().identifiesItems()))
            .map(
                type ->
                    type.example(Example.of(owner, id, Token.number(1), () -> Token.number(1))));
    return Stream.concat(contract.memory().closingReads(owner, operations).stream(), own)
        .filter(read -> profile.offers(read.type()))
        .toList();
  }

  private static Set<String> usersMetBy(int client, Scenario scenario) {
    return scenario.invokes().stream()
        .filter(invoke -> invoke.client() == client)
        .map(invoke -> invoke.operation().caller().user())
        .collect(Collectors.toSet());
  }

  /** The users whom an item's metadata names, since a layer may take one for its owner. */
  private static Stream<Caller> namedInMetadata(Operation operation) {
    return Inventory.of(List.of(operation)).maps().stream()
        .flatMap(metadata -> metadata.values().stream())
        .filter(value -> value instanceof String name && Show.isPlainName(name))
        .map(user -> asUser(operation.caller(), String.valueOf(user)));
  }

  private static Caller asUser(Caller caller, String user) {
    return new Caller(user, caller.session(), caller.agent());
  }
}
