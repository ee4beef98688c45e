package dev.recallcheck.internal.similarity;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.Rename;
import dev.recallcheck.internal.shrink.SimplifyValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A minimal case up to its names: equal for two cases with one anomaly in which the same parties
 * make the same calls with the same kinds of value. Schedules, the lengths of clock moves, and how
 * a request is made to fail are left out, since they differ between the sightings of one bug.
 */
public record CaseKey(Anomaly anomaly, String calls) {
  public static CaseKey of(Failure failure) {
    return of(failure.anomaly(), failure.counted());
  }

  public static CaseKey of(Anomaly anomaly, Scenario scenario) {
    Set<String> names = Inventory.of(scenario.operations()).names();
    List<Object> whole = new ArrayList<>(List.of(scenario.clients().size()));
    whole.add(names.stream().allMatch(Rename::isStandard));
    // The exception tells one error from another better than the characters of an id do.
    if (anomaly != Anomaly.ERROR) {
      EquivalentCases.SPECIAL_IN_IDS.forEach(
          each -> whole.add(names.stream().anyMatch(each.asPredicate())));
    }
    // Racing calls that look alike may be listed in either order.
    List<String> orders =
        List.of(new Writer(scenario).steps(false), new Writer(scenario).steps(true));
    whole.add(Collections.min(orders));
    return new CaseKey(anomaly, whole.toString());
  }

  /** The same with the very ids and values that are not plain, for a case that comes again. */
  public static List<Object> exact(Failure failure) {
    Scenario scenario = Rename.tokens(Rename.inOrder(failure.counted()));
    return List.of(of(failure), scenario.operations(), scenario.faults());
  }

  /** Writes each id and each text as the number of its first use. */
  private static final class Writer {
    private final Scenario scenario;
    private final boolean filtered;
    private final Map<List<@Nullable Object>, Integer> numbers = new HashMap<>();

    Writer(Scenario scenario) {
      this.scenario = scenario;
      this.filtered =
          scenario.operations().stream()
              .flatMap(op -> op.find(Argument.QUERY).stream())
              .anyMatch(query -> !query.filter().isEmpty());
    }

    String steps(boolean backwards) {
      List<Object> steps = new ArrayList<>();
      for (Step step : scenario.steps()) {
        List<Step.Invoke> invokes = new ArrayList<>(step.invokes());
        if (backwards) {
          Collections.reverse(invokes);
        }
        invokes.sort(Comparator.comparing(call -> call.operation().type(), OperationType.ORDER));
        steps.add(invokes.stream().map(this::invoke).toList());
        if (step instanceof Step.Disrupt disrupt) {
          steps.add(Arrays.asList(disrupt.fault(), disrupt.client() == null, disrupt.server()));
        }
      }
      return steps.toString();
    }

    private Object invoke(Step.Invoke invoke) {
      Step.Strike strike = invoke.strike();
      return List.of(
          invoke.calls().stream().map(this::operation).toList(),
          invoke.strikes().size(),
          strike != null && strike.orderly());
    }

    private Object operation(Operation operation) {
      Caller caller = operation.caller();
      List<Object> parts = new ArrayList<>(List.of(operation.type()));
      parts.add(number("user", caller.user()));
      parts.add(number("session", caller.session()));
      parts.add(number("agent", caller.agent()));
      operation.readers().forEach(reader -> parts.add(number("user", reader)));
      operation.ids().forEach(id -> parts.add(number("id", caller.user(), id)));
      operation.texts().forEach(text -> parts.add(List.of(number("text", text), text(text))));
      operation.messages().forEach(message -> parts.add(message(message)));
      operation.records().forEach(record -> parts.add(entries(record.metadata())));
      operation.find(Argument.METADATA).ifPresent(metadata -> parts.add(entries(metadata)));
      operation.find(Argument.QUERY).ifPresent(query -> parts.add(query(query)));
      operation.find(Argument.OWN).ifPresent(parts::add);
      parts.add(operation.type().weight(operation));
      return parts;
    }

    private int number(@Nullable Object... name) {
      return numbers.computeIfAbsent(Arrays.asList(name), key -> numbers.size());
    }

    private Object message(Message message) {
      return List.of(
          message.role(),
          !message.toolCalls().isEmpty(),
          message.toolCallId() != null,
          entries(message.metadata()));
    }

    private Object query(Query query) {
      Stream<String> filter =
          query.filter().stream()
              .map(each -> each.comparison() + " " + entry(each.key(), each.value()));
      return List.of(query.minScore() != null, filter.sorted().toList());
    }

    private Object entries(Map<String, @Nullable Object> metadata) {
      return metadata.entrySet().stream()
          .map(e -> entry(e.getKey(), e.getValue()))
          .sorted()
          .toList();
    }

    /** A key that shrinking could not make plain is what matters, whatever it holds. */
    private String entry(String key, @Nullable Object value) {
      return SimplifyValues.isOddKey(key) ? "key " + key : value(value);
    }

    private String value(@Nullable Object value) {
      if (value instanceof String text) {
        return filtered ? "string" : "string " + text(text);
      }
      if (value == null || Factor.of(value) != null) {
        return String.valueOf(Factor.of(value));
      }
      return filtered && value instanceof Number ? "number" : value.getClass().getSimpleName();
    }

    private static Object text(String text) {
      boolean plain = Token.isBare(text) || text.equals("a");
      return List.of(
          text.isEmpty() ? "empty" : plain ? "plain" : Token.isIn(text) ? "more" : "no token",
          TextFactor.ALL.stream().filter(factor -> factor.isIn(text)).toList());
    }
  }
}
