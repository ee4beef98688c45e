package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Simplifications of what the operations carry: counts, items, texts, metadata and queries. */
final class Payload {
  private Payload() {}

  /** Every write with only its first item, then with its own items and no copies. */
  static Stream<Scenario> singleItems(Scenario scenario) {
    Scenario noCopies = scenario.map(invoke -> invoke.withCount(1));
    return Stream.of(
        noCopies.map(invoke -> invoke.withOperation(firstItem(invoke.operation()))), noCopies);
  }

  private static Operation firstItem(Operation operation) {
    List<Operation> fewer = withoutOneItem(operation);
    return fewer.isEmpty() ? operation : firstItem(fewer.get(fewer.size() - 1));
  }

  /** Ever smaller cuts, so that repeating the pass is a binary search. */
  static Stream<Scenario> counts(Scenario scenario) {
    return scenario.invokes().stream()
        .flatMap(
            invoke ->
                IntStream.iterate(invoke.count() - 1, cut -> cut > 0, cut -> cut / 2)
                    .mapToObj(cut -> scenario.replacing(invoke.withCount(invoke.count() - cut))));
  }

  /** One message or record less, with one more copy of the last in its stead or alone. */
  static Stream<Scenario> items(Scenario scenario) {
    List<Scenario> fewer = new ArrayList<>();
    for (Invoke invoke : scenario.invokes()) {
      for (Operation operation : withoutOneItem(invoke.operation())) {
        boolean canGrow = operation.messages().isEmpty() || canGrow(operation.messages());
        if (canGrow && invoke.count() > 1) {
          fewer.add(
              scenario.replacing(invoke.withOperation(operation).withCount(invoke.count() + 1)));
        }
        if (canGrow || invoke.count() == 1) {
          fewer.add(scenario.replacing(invoke.withOperation(operation)));
        }
      }
    }
    return fewer.stream();
  }

  private static List<Operation> withoutOneItem(Operation operation) {
    List<Operation> fewer = new ArrayList<>();
    int size = operation.texts().size();
    for (int at = 0; at < size && size > 1; at++) {
      if (operation instanceof Operation.PutAll) {
        fewer.add(new Operation.PutAll(operation.caller(), without(operation.records(), at)));
        continue;
      }
      List<Message> rest = paired(without(operation.messages(), at));
      if (!rest.isEmpty()) {
        fewer.add(
            operation instanceof Operation.Replace replace
                ? new Operation.Replace(operation.caller(), replace.expected(), rest)
                : new Operation.Append(operation.caller(), rest));
      }
    }
    return fewer;
  }

  /** Leaves out the tool results whose calls are gone. */
  private static List<Message> paired(List<Message> messages) {
    Set<String> calls = new HashSet<>();
    messages.forEach(message -> message.toolCalls().forEach(call -> calls.add(call.id())));
    return messages.stream()
        .filter(m -> m.toolCallId() == null || calls.contains(m.toolCallId()))
        .toList();
  }

  /** Only a message without tools can be repeated, since a call is answered once. */
  static boolean canGrow(List<Message> messages) {
    Message last = messages.get(messages.size() - 1);
    return last.toolCalls().isEmpty() && last.toolCallId() == null;
  }

  /** Everything plain at once, then the texts, the roles and each metadata map alone. */
  static Stream<Scenario> values(Scenario scenario, List<Object> plainest) {
    Inventory inventory = Inventory.of(scenario.operations());
    Scenario noMetadata = metadata(scenario, map -> new LinkedHashMap<>());
    Stream<Scenario> atOnce =
        Stream.of(
            roles(texts(noMetadata, text -> true)),
            noMetadata,
            texts(scenario, text -> true),
            roles(scenario),
            tokened(scenario, text -> true));
    Stream<Scenario> eachText = inventory.texts().stream().map(one -> texts(scenario, one::equals));
    Stream<Scenario> eachMapGone =
        inventory.maps().stream()
            .map(one -> metadata(scenario, map -> map.equals(one) ? Map.of() : map));
    Stream<Scenario> eachMap =
        inventory.maps().stream()
            .flatMap(
                one ->
                    simpler(one, plainest)
                        .map(plain -> metadata(scenario, map -> map.equals(one) ? plain : map)));
    return Stream.of(atOnce, eachText, eachMapGone, eachMap).flatMap(Function.identity());
  }

  private static Stream<Map<String, @Nullable Object>> simpler(
      Map<String, @Nullable Object> map, List<Object> plainest) {
    List<Map<String, @Nullable Object>> simpler = new ArrayList<>();
    for (String key : map.keySet()) {
      Map<String, @Nullable Object> fewer = new LinkedHashMap<>(map);
      fewer.remove(key);
      simpler.add(fewer);
    }
    map.forEach(
        (key, value) -> {
          plainest.forEach(plain -> simpler.add(with(map, key, plain)));
          simpler.add(with(map, key, simpler(value)));
          if (!map.containsKey("a")) {
            Map<String, @Nullable Object> renamed = new LinkedHashMap<>(map);
            renamed.put("a", renamed.remove(key));
            simpler.add(renamed);
          }
        });
    return simpler.stream();
  }

  private static Map<String, @Nullable Object> with(
      Map<String, @Nullable Object> map, String key, @Nullable Object value) {
    Map<String, @Nullable Object> changed = new LinkedHashMap<>(map);
    changed.put(key, value);
    return changed;
  }

  /** The plainest value of the same type, which the layer is sure to have declared. */
  private static @Nullable Object simpler(@Nullable Object value) {
    if (value instanceof List<?> list && list.size() > 1) {
      return new ArrayList<>(list.subList(0, 1));
    }
    if (value instanceof Map) {
      return Map.of("a", 1L);
    }
    if (value instanceof Double) {
      return 0.5;
    }
    return value instanceof Long ? (Object) 1L : value instanceof String ? "a" : value;
  }

  static Scenario metadata(Scenario scenario, UnaryOperator<Map<String, @Nullable Object>> change) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public Map<String, @Nullable Object> metadata(Map<String, @Nullable Object> metadata) {
            return Collections.unmodifiableMap(change.apply(metadata));
          }
        });
  }

  static Scenario texts(Scenario scenario, Predicate<String> chosen) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public String text(String text) {
            return chosen.test(text) ? Token.of(text) : text;
          }

          @Override
          public Query query(Query query) {
            return query;
          }
        });
  }

  /** A token of its own for each chosen text that has none. */
  static Scenario tokened(Scenario scenario, Predicate<String> chosen) {
    AtomicInteger next = new AtomicInteger(2000);
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public String text(String text) {
            return Token.isIn(text) || !chosen.test(text)
                ? text
                : Token.number(next.incrementAndGet());
          }

          @Override
          public Query query(Query query) {
            return query;
          }
        });
  }

  static Scenario roles(Scenario scenario) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public Message message(Message message) {
            return canGrow(List.of(message))
                ? new Message("user", message.content(), message.metadata())
                : message;
          }
        });
  }

  static Scenario withoutTools(Scenario scenario) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public Message message(Message message) {
            return canGrow(List.of(message))
                ? message
                : new Message("user", message.content(), message.metadata());
          }
        });
  }

  /** A read with fewer or smaller arguments, and an update that changes less. */
  static Stream<Scenario> arguments(Scenario scenario) {
    return scenario.invokes().stream()
        .flatMap(invoke -> arguments(invoke.operation()).stream().map(invoke::withOperation))
        .map(scenario::replacing);
  }

  private static List<Operation> arguments(Operation operation) {
    Caller caller = operation.caller();
    List<Operation> simpler = new ArrayList<>();
    if (operation instanceof Operation.Search search) {
      Query q = search.query();
      List<Query> queries = new ArrayList<>(List.of(new Query(q.text(), q.k(), q.filter(), null)));
      IntStream.range(0, q.filter().size())
          .forEach(
              at -> queries.add(new Query(q.text(), q.k(), without(q.filter(), at), q.minScore())));
      queries.add(new Query(Token.of(q.text()), q.k(), q.filter(), q.minScore()));
      IntStream.of(1, 2, 3, 10)
          .forEach(k -> queries.add(new Query(q.text(), k, q.filter(), q.minScore())));
      queries.forEach(query -> simpler.add(new Operation.Search(caller, query)));
    } else if (operation instanceof Operation.Update update && update.text() != null) {
      simpler.add(new Operation.Update(caller, update.id(), update.text(), null));
      if (update.metadata() != null) {
        simpler.add(new Operation.Update(caller, update.id(), null, update.metadata()));
      }
    } else if (operation.kind() == Kind.LAST) {
      simpler.add(new Operation.ReadHistory(caller, 1));
    }
    return simpler;
  }

  private static <T> List<T> without(List<T> items, int at) {
    List<T> rest = new ArrayList<>(items);
    rest.remove(at);
    return List.copyOf(rest);
  }
}
