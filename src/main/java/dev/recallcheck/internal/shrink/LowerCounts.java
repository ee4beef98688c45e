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

/** Makes a write carry fewer items. */
final class LowerCounts {
  private LowerCounts() {}

  /** The items go before the copies, since each item that goes moves the least count that fails. */
  static Stream<Scenario> candidates(Scenario scenario) {
    Stream<Invoke> smaller =
        Stream.concat(
            scenario.invokes().stream().flatMap(LowerCounts::oneLess),
            scenario.invokes().stream().flatMap(LowerCounts::fewerCopies));
    return Stream.concat(toOne(scenario), smaller.map(scenario::replacing));
  }

  /** Every write with only its first item, then with its own items and no copies. */
  static Stream<Scenario> toOne(Scenario scenario) {
    Scenario noCopies = scenario.map(invoke -> invoke.withCount(1));
    return Stream.of(
        noCopies.map(invoke -> invoke.withOperation(firstItem(invoke.operation()))), noCopies);
  }

  private static Operation firstItem(Operation operation) {
    List<Operation> fewer = withoutOneItem(operation);
    return fewer.isEmpty() ? operation : firstItem(fewer.get(fewer.size() - 1));
  }

  /** Ever less round counts, so that repeating the pass is a binary search. */
  private static Stream<Invoke> fewerCopies(Invoke write) {
    int most = write.count() - 1;
    return IntStream.iterate(Integer.highestOneBit(most), unit -> unit > 0, unit -> unit / 2)
        .mapToObj(unit -> write.withCount(most - most % unit));
  }

  /** One item less, with one more copy of the last in its stead or alone. */
  private static Stream<Invoke> oneLess(Invoke write) {
    List<Invoke> fewer = new ArrayList<>();
    for (Operation operation : withoutOneItem(write.operation())) {
      if (write.count() == 1) {
        fewer.add(write.withOperation(operation));
      } else if (canRepeat(operation)) {
        fewer.add(write.withOperation(operation).withCount(write.count() + 1));
        fewer.add(write.withOperation(operation));
      }
    }
    return fewer.stream();
  }

  private static List<Operation> withoutOneItem(Operation write) {
    return Stream.concat(
            withoutEach(write.messages()).map(rest -> write.withMessages(paired(rest))),
            withoutEach(write.records()).map(rest -> write.with(Argument.RECORDS, rest)))
        .filter(fewer -> !fewer.texts().isEmpty())
        .toList();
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
  static boolean canRepeat(Operation write) {
    List<Message> messages = write.messages();
    return messages.isEmpty() || !SimplifyValues.hasTools(messages.get(messages.size() - 1));
  }

  /** Nothing for a list of one, since a write needs an item. */
  private static <T> Stream<List<T>> withoutEach(List<T> items) {
    return IntStream.range(0, items.size() > 1 ? items.size() : 0)
        .mapToObj(gone -> IntStream.range(0, items.size()).filter(at -> at != gone))
        .map(kept -> kept.mapToObj(items::get).toList());
  }
}
