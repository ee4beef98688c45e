package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Simplifications of arguments: a read that asks for less, and an update that changes less. */
final class Arguments {
  private Arguments() {}

  static Stream<Scenario> fewer(Scenario scenario) {
    return scenario.invokes().stream()
        .flatMap(invoke -> simpler(invoke.operation()).map(invoke::withOperation))
        .map(scenario::replacing);
  }

  private static Stream<Operation> simpler(Operation operation) {
    Caller caller = operation.caller();
    if (operation instanceof Operation.Search search) {
      return simpler(search.query()).map(query -> new Operation.Search(caller, query));
    }
    if (operation instanceof Operation.Update update
        && update.text() != null
        && update.metadata() != null) {
      return Stream.of(
          new Operation.Update(caller, update.id(), update.text(), null),
          new Operation.Update(caller, update.id(), null, update.metadata()));
    }
    return operation.type() == OperationType.LAST
        ? Stream.of(new Operation.ReadHistory(caller, 1))
        : Stream.empty();
  }

  private static Stream<Query> simpler(Query q) {
    List<Query> queries = new ArrayList<>(List.of(new Query(q.text(), q.k(), q.filter(), null)));
    for (int at = 0; at < q.filter().size(); at++) {
      queries.add(new Query(q.text(), q.k(), Items.without(q.filter(), at), q.minScore()));
    }
    queries.add(new Query(Token.of(q.text()), q.k(), q.filter(), q.minScore()));
    for (int k : List.of(1, 2, 3, 10)) {
      queries.add(new Query(q.text(), k, q.filter(), q.minScore()));
    }
    return queries.stream();
  }
}
