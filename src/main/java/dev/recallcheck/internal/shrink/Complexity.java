package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Additions;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one order of "simpler": compared from the first number on.
 *
 * @param key steps; free-running calls; racing calls; texts without a token; then the weight of the
 *     operations and faults, clients, context switches, items, the length and number of the values,
 *     the time that the clock moves, and the weight of the values that a user's arbitraries gave
 */
public record Complexity(List<Long> key) implements Comparable<Complexity> {
  /** How many of the numbers describe the case's outline rather than its details. */
  private static final int OUTLINE = 4;

  public static Complexity of(Scenario scenario) {
    return of(scenario, Additions.NONE);
  }

  /** The same for a check that has arbitraries of the user's. */
  public static Complexity of(Scenario scenario, Additions supplied) {
    List<Step.Invoke> invokes = scenario.invokes();
    List<Operation> operations = scenario.operations();
    List<Step.Race> races = scenario.races();
    return new Complexity(
        List.of(
            (long) scenario.size(),
            sum(races, race -> race.mode() == Step.Mode.FREE ? race.invokes().size() : 0),
            sum(races, race -> race.invokes().size()),
            sum(operations, op -> op.texts().stream().filter(text -> !Token.isIn(text)).count()),
            sum(operations, op -> op.type().ordinal())
                + sum(scenario.faults(), fault -> fault.compareTo(Fault.REOPEN)),
            sum(invokes, invoke -> invoke.client() + (invoke.split() ? 1 : 0)),
            sum(races, Complexity::switches),
            sum(invokes, Complexity::items),
            2 * (sum(operations, Complexity::length) + Inventory.of(operations).names().size())
                + sum(operations, Complexity::rareRoles),
            sum(
                scenario.steps(),
                step -> step instanceof Step.Advance move ? move.by().toMillis() : 0),
            ShrinkSupplied.weight(Inventory.of(operations), supplied)));
  }

  private static <T> long sum(List<T> items, ToLongFunction<T> measure) {
    return items.stream().mapToLong(measure).sum();
  }

  private static long items(Step.Invoke invoke) {
    return invoke.count()
        + invoke.operation().texts().size()
        + sum(invoke.strikes(), strike -> strike.request() + (strike.orderly() ? 1 : 0));
  }

  private static long switches(Step.Race race) {
    List<Integer> schedule = race.schedule();
    return IntStream.range(1, schedule.size())
        .filter(i -> !schedule.get(i).equals(schedule.get(i - 1)))
        .count();
  }

  private static long length(Operation operation) {
    Inventory inventory = Inventory.of(List.of(operation));
    long length =
        (long) inventory.maps().toString().length() + inventory.texts().toString().length();
    length +=
        inventory.names().stream().mapToLong(n -> Rename.isStandard(n) ? 0 : 10 + n.length()).sum();
    length +=
        sum(
            operation.messages(),
            m -> (m.role().equals("user") ? 0 : 1) + m.toolCalls().toString().length());
    for (Map<String, @Nullable Object> map : inventory.maps()) {
      // Some keys and values are as short as the plainest, or shorter.
      length += 2 * map.values().stream().filter(value -> !"a".equals(value)).count();
      length += 2 * map.keySet().stream().filter(SimplifyValues::isOddKey).count();
    }
    Query query = operation.find(Argument.QUERY).orElse(null);
    if (query != null) {
      length += query.filter().toString().length() + (query.minScore() == null ? 0 : 1);
    }
    return length + operation.count().orElse(0) + operation.type().weight(operation);
  }

  /** Breaks a tie between two roles in favour of the commoner one. */
  private static long rareRoles(Operation operation) {
    return operation.messages().stream().anyMatch(m -> !m.role().matches("user|assistant")) ? 1 : 0;
  }

  /** Whether it is simpler in its outline, which is when the anomaly's name may change. */
  boolean outlineBelow(Complexity other) {
    return compare(other, OUTLINE) < 0;
  }

  @Override
  public int compareTo(Complexity other) {
    return compare(other, key.size());
  }

  private int compare(Complexity other, int length) {
    return Arrays.compare(
        key.subList(0, length).toArray(Long[]::new),
        other.key.subList(0, length).toArray(Long[]::new));
  }
}
