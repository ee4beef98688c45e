package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Simplifications that make a write carry fewer messages or records. */
final class Items {
  private Items() {}

  /** Every write with only its first item, then with its own items and no copies. */
  static Stream<Scenario> single(Scenario scenario) {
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
  static Stream<Scenario> oneLess(Scenario scenario) {
    List<Scenario> fewer = new ArrayList<>();
    for (Invoke invoke : scenario.invokes()) {
      for (Operation operation : withoutOneItem(invoke.operation())) {
        boolean canGrow = canGrow(operation);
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
      if (operation.type().takes(Argument.RECORDS)) {
        fewer.add(operation.with(Argument.RECORDS, without(operation.records(), at)));
        continue;
      }
      List<Message> rest = paired(without(operation.messages(), at));
      if (!rest.isEmpty()) {
        fewer.add(operation.withMessages(rest));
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
  static boolean canGrow(Operation write) {
    List<Message> messages = write.messages();
    return messages.isEmpty() || !Payload.hasTools(messages.get(messages.size() - 1));
  }

  static <T> List<T> without(List<T> items, int at) {
    List<T> rest = new ArrayList<>(items);
    rest.remove(at);
    return List.copyOf(rest);
  }
}
