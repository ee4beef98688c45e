package dev.recallcheck.peers;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.generate.RelatedIds;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.ActionChainArbitrary;
import net.jqwik.api.state.Transformer;

/**
 * A plain jqwik stateful test of a memory layer: one action for each operation, fault and clock
 * move. The state is the steps so far. A step's number is its token, so that the checker can trace
 * each text to its write.
 */
final class Actions {
  /** What a property with the default 1,000 tries gets. */
  private static final int LENGTH = 32;

  private static final int MOST_COPIES = 30;

  private final ScenarioTerms terms;
  private final Arbitrary<Caller> callers;
  private final Arbitrary<String> ids;

  /** Takes the users, and the sessions or record ids. */
  Actions(ScenarioTerms terms, List<List<String>> pools) {
    this.terms = terms;
    this.ids = Arbitraries.of(pools.get(1));
    Arbitrary<String> users = Arbitraries.of(pools.get(0));
    String session = terms.profile().has(Feature.SESSIONS) ? "s1" : null;
    String agent = terms.profile().has(Feature.AGENTS) ? "a1" : null;
    this.callers =
        terms.contract().memory() == Operations.CONVERSATION
            ? Combinators.combine(users, ids).as((user, id) -> new Caller(user, id, null))
            : users.map(user -> new Caller(user, session, agent));
  }

  /** Our related ids, without which a chain would never find a collision. */
  static Arbitrary<List<List<String>>> pools(Memory memory) {
    String stem = memory == Operations.CONVERSATION ? "s" : "r";
    List<String> two = List.of(stem + "1", stem + "2");
    return Arbitraries.oneOf(
        Arbitraries.just(List.of(List.of("alice", "bob"), two)),
        Arbitraries.just(List.of(List.of("u", "u1", "u10"), two)),
        Arbitraries.just(List.of(List.of("a", "a:b"), List.of("c", "b:c"))),
        RelatedIds.families("u").map(users -> List.of(users, two)),
        RelatedIds.families(stem).map(family -> List.of(List.of("alice"), family)));
  }

  Arbitrary<ActionChain<Scenario>> chains() {
    ActionChainArbitrary<Scenario> chains =
        ActionChain.startWith(() -> new Scenario(List.of())).withMaxTransformations(LENGTH);
    for (OperationType kind :
        Memories.operations().stream().filter(terms.profile()::offers).toList()) {
      boolean staple = kind == ConversationOperation.APPEND || kind == RecordOperation.PUT;
      chains = chains.withAction(staple ? 6 : 2, action(calls(kind)));
    }
    boolean chat = terms.contract().memory() == Operations.CONVERSATION;
    chains =
        chains.withAction(
            action(bulk(chat ? ConversationOperation.APPEND : RecordOperation.PUT_ALL)));
    if (terms.profile().has(Feature.TOOL_CALLS)) {
      chains = chains.withAction(action(toolExchanges()));
    }
    for (Fault fault : Stream.of(Fault.values()).filter(terms.faults()::contains).toList()) {
      chains =
          chains.withAction(
              fault.hitsRequest()
                  ? action(struck(chat ? ConversationOperation.APPEND : RecordOperation.PUT, fault))
                  : Action.just(sofar -> plus(sofar, n -> new Step.Disrupt(fault, null))));
    }
    return terms.clock() == ScenarioTerms.ClockMoves.FREE
        ? chains.withAction(3, action(clockMoves()))
        : chains;
  }

  private static <S extends Step> Action.Independent<Scenario> action(
      Arbitrary<IntFunction<S>> steps) {
    return () ->
        steps.map(step -> Transformer.<Scenario>transform("step", sofar -> plus(sofar, step)));
  }

  private static Scenario plus(Scenario sofar, IntFunction<? extends Step> next) {
    List<Step> steps = new ArrayList<>(sofar.steps());
    steps.add(next.apply(steps.size() + 1));
    return new Scenario(steps);
  }

  private Arbitrary<IntFunction<Invoke>> calls(OperationType kind) {
    return operations(kind).map(operation -> n -> new Invoke(n, 0, operation.apply(n)));
  }

  private Arbitrary<IntFunction<Invoke>> bulk(OperationType kind) {
    return Combinators.combine(calls(kind), Arbitraries.integers().between(1, MOST_COPIES))
        .as((call, count) -> n -> call.apply(n).withCount(count));
  }

  private Arbitrary<IntFunction<Invoke>> struck(OperationType kind, Fault fault) {
    int requests = terms.profile().requests().getOrDefault(kind, 1);
    return Combinators.combine(calls(kind), Arbitraries.integers().between(1, requests))
        .as((call, request) -> n -> call.apply(n).withStrike(new Step.Strike(fault, request)));
  }

  private Arbitrary<IntFunction<Step>> clockMoves() {
    Duration longest =
        terms.contract().expiry() == null
            ? Duration.ofDays(60)
            : terms.contract().expiry().ttl().multipliedBy(2);
    return Arbitraries.longs()
        .between(1, longest.toMinutes())
        .map(minutes -> n -> new Step.Advance(Duration.ofMinutes(minutes)));
  }

  private Arbitrary<IntFunction<Invoke>> toolExchanges() {
    return callers.map(
        caller ->
            n -> {
              List<ToolCall> calls = List.of(new ToolCall("call" + n, "weather", "{}"));
              Message call = new Message("assistant", Token.number(n), Map.of(), calls, null);
              Message result =
                  new Message("tool", Token.number(100 + n), Map.of(), List.of(), "call" + n);
              return new Invoke(n, 0, Operations.append(caller, List.of(call, result)));
            });
  }

  private Arbitrary<IntFunction<Operation>> operations(OperationType kind) {
    return switch (kind.toString()) {
      case "HISTORY" -> callers.map(caller -> n -> Operations.history(caller, null));
      case "LAST" ->
          Combinators.combine(callers, Arbitraries.integers().between(0, 25))
              .as((caller, last) -> n -> Operations.history(caller, last));
      case "APPEND" ->
          Combinators.combine(callers, messages())
              .as((caller, message) -> n -> Operations.append(caller, message.apply(n)));
      case "REPLACE", "REPLACE_IF" -> {
        List<Message> expected = kind == ConversationOperation.REPLACE ? null : List.of();
        yield Combinators.combine(callers, messages())
            .as((caller, news) -> n -> Operations.replace(caller, expected, news.apply(n)));
      }
      case "CLEAR", "POP", "LIST", "DELETE_ALL" ->
          callers.map(caller -> n -> Operations.whole(kind, caller));
      case "GET", "DELETE" ->
          Combinators.combine(callers, ids)
              .as((caller, id) -> n -> Operations.byId(kind, caller, id));
      case "PUT" ->
          Combinators.combine(callers, records())
              .as((caller, record) -> n -> Operations.put(caller, record.apply(n)));
      case "PUT_ALL" ->
          Combinators.combine(callers, records())
              .as((caller, record) -> n -> Operations.putAll(caller, List.of(record.apply(n))));
      case "SHARE" ->
          Combinators.combine(callers, records())
              .as(
                  (caller, record) ->
                      n ->
                          Operations.put(
                              caller, record.apply(n).withId("shared" + n), List.of("carol")));
      case "UPDATE" ->
          Combinators.combine(callers, ids, texts(), metadata().injectNull(0.5))
              .as((c, id, text, map) -> n -> Operations.update(c, id, text.apply(n), map));
      case "SEARCH" ->
          Combinators.combine(callers, queries())
              .as((caller, query) -> n -> Operations.search(caller, query));
      default -> throw new IllegalArgumentException("no action for " + kind);
    };
  }

  private Arbitrary<IntFunction<List<Message>>> messages() {
    return Combinators.combine(Arbitraries.of("user", "assistant", "system"), texts(), metadata())
        .as((role, text, map) -> n -> List.of(new Message(role, text.apply(n), map)));
  }

  private Arbitrary<IntFunction<MemoryRecord>> records() {
    return Combinators.combine(ids, texts(), metadata())
        .as((id, text, map) -> n -> new MemoryRecord(id, text.apply(n), map));
  }

  private static Arbitrary<String> words() {
    return Arbitraries.strings().withCharRange('a', 'z').ofMaxLength(8);
  }

  private static Arbitrary<IntFunction<String>> texts() {
    return words().map(word -> n -> (Token.number(n) + " " + word).strip());
  }

  private Arbitrary<Map<String, Object>> metadata() {
    List<Arbitrary<?>> values = new ArrayList<>(List.of(numbers(), words()));
    if (terms.profile().has(Feature.NESTED_METADATA)) {
      values.add(numbers().map(number -> Map.of("a", number)));
    }
    Arbitrary<Object> anyValue = Arbitraries.oneOf(values);
    return Arbitraries.maps(Arbitraries.of("a", "b", "timestamp"), anyValue).ofMaxSize(2);
  }

  private static Arbitrary<Long> numbers() {
    return Arbitraries.longs().between(0, 9);
  }

  private Arbitrary<Query> queries() {
    Arbitrary<List<Condition>> filters =
        Combinators.combine(
                Arbitraries.of("a", "b"), Arbitraries.of(Condition.Comparison.class), numbers())
            .as(Condition::new)
            .list()
            .ofMaxSize(terms.profile().has(Feature.FILTERS) ? 2 : 0);
    Arbitrary<Double> floors =
        Arbitraries.of(0.2, 0.5, 0.9).injectNull(terms.profile().has(Feature.MIN_SCORE) ? 0.7 : 1);
    Arbitrary<String> texts =
        Arbitraries.oneOf(
            Arbitraries.integers().between(1, LENGTH).map(Token::number),
            words().filter(word -> !word.isEmpty()));
    return Combinators.combine(texts, Arbitraries.integers().between(1, 10), filters, floors)
        .as(Query::new);
  }
}
