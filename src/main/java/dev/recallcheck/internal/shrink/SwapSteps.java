package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a plainer operation or fault in the place of another. */
public final class SwapSteps {
  /** Above the tokens of a scenario in which they have been numbered from 1. */
  private static final int FIRST_NEW_TOKEN = 1000;

  private SwapSteps() {}

  static Stream<Scenario> candidates(Scenario scenario, Profile profile) {
    return Stream.concat(operations(scenario, profile), faults(scenario));
  }

  /** Each call as a read, as a plainer way to erase, and as its memory's plain write. */
  static Stream<Scenario> operations(Scenario scenario, Profile profile) {
    List<Scenario> swapped = new ArrayList<>();
    for (Invoke invoke : scenario.invokes()) {
      Operation operation = invoke.operation();
      OperationType type = operation.type();
      Stream<Operation> reads =
          type.memory().closingReads(operation.caller(), List.of(operation)).stream()
              .filter(read -> profile.offers(read.type()))
              // One read in a write's place tells enough.
              .limit(type.writes() ? 1 : Long.MAX_VALUE);
      Stream<Operation> writes =
          profile.operations().stream()
              .filter(other -> erasesWithLess(other, type))
              .map(operation::as);
      Stream.concat(
              Stream.concat(reads, writes).map(invoke::withOperation),
              Stream.of(asPlainWrite(scenario, invoke)))
          .filter(other -> OperationType.ORDER.compare(other.operation().type(), type) < 0)
          .map(other -> other.operation().texts().isEmpty() ? other.withCount(1) : other)
          .forEach(other -> swapped.add(scenario.replacing(other)));
    }
    return swapped.stream();
  }

  /** Whether both erase, and the first needs no other argument and gives no answer to check. */
  private static boolean erasesWithLess(OperationType plainer, OperationType type) {
    return plainer.erases()
        && !plainer.has(OperationType.Trait.OWN)
        && !type.spansSessions()
        && type.erases()
        && type.arguments().containsAll(plainer.arguments())
        && !plainer.answer().tellsState();
  }

  /** A write as its memory's plain one, with the items that it had or a new one. A read stays. */
  static Invoke asPlainWrite(Scenario scenario, Invoke invoke) {
    Operation operation = invoke.operation();
    if (!operation.type().writes()) {
      return invoke;
    }
    String id = itemOf(operation, scenario);
    String text =
        operation.texts().stream().findFirst().orElse(Token.number(FIRST_NEW_TOKEN + invoke.id()));
    List<MemoryRecord> records = operation.records();
    Map<String, @Nullable Object> metadata =
        operation
            .find(Argument.METADATA)
            .orElse(records.isEmpty() ? Map.of() : records.get(0).metadata());
    Operation plain = operation.type().memory().write(operation.caller(), id, text, metadata);
    return operation.messages().isEmpty()
        ? invoke.withOperation(plain).withCount(invoke.count() + Math.max(0, records.size() - 1))
        : invoke.withOperation(plain.withMessages(operation.messages()));
  }

  /** The scenario with the usual call of this type in the place of the given one. */
  public static Scenario asExample(Scenario scenario, Invoke invoke, OperationType type) {
    Operation old = invoke.operation();
    Iterator<String> tokens =
        IntStream.iterate(FIRST_NEW_TOKEN, n -> n + 1).mapToObj(Token::number).iterator();
    Example example =
        Example.of(old.caller(), itemOf(old, scenario), Token.number(1), tokens::next);
    return scenario.replacing(invoke.withOperation(type.example(example)).withCount(1));
  }

  /** The id that the operation names, or else the scenario. */
  private static String itemOf(Operation operation, Scenario scenario) {
    return Stream.concat(Stream.of(operation), scenario.operations().stream())
        .flatMap(each -> each.ids().stream())
        .findFirst()
        .orElse("r1");
  }

  static Stream<Scenario> faults(Scenario scenario) {
    return Stream.concat(
        scenario.invokes().stream().flatMap(Strikes::plainer).map(scenario::replacing),
        ReplaceSteps.each(scenario, Step.class, step -> milder(step).map(List::of)));
  }

  /** A restart for a kill, and a reopen for any other disruption. */
  private static Stream<Step> milder(Step step) {
    if (step instanceof Step.Disrupt disrupt) {
      return Stream.of(
          disrupt.fault() == Fault.KILL
              ? new Step.Disrupt(Fault.RESTART, null, disrupt.server())
              : new Step.Disrupt(Fault.REOPEN, null));
    }
    // A call may only be there for the new instance that its crash brings.
    return step instanceof Invoke call
            && call.strikes().stream().anyMatch(strike -> strike.fault() == Fault.CRASH)
        ? Stream.of(new Step.Disrupt(Fault.REOPEN, null))
        : Stream.empty();
  }
}
