package dev.recallcheck.internal.scenario;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Turns a write with a count into the calls that it stands for. */
final class Bulk {
  private Bulk() {}

  static List<Operation> expand(Operation operation, int count) {
    Caller caller = operation.caller();
    if (count == 1 || operation.texts().isEmpty()) {
      return List.of(operation);
    }
    if (operation instanceof Operation.Append) {
      return List.of(new Operation.Append(caller, grow(operation.messages(), count, Bulk::copy)));
    }
    if (operation instanceof Operation.Replace replace) {
      List<Message> messages = grow(operation.messages(), count, Bulk::copy);
      return List.of(new Operation.Replace(caller, replace.expected(), messages));
    }
    if (operation instanceof Operation.PutAll) {
      return List.of(new Operation.PutAll(caller, grow(operation.records(), count, Bulk::copy)));
    }
    if (operation instanceof Operation.Put) {
      return grow(operation.records(), count, Bulk::copy).stream()
          .<Operation>map(record -> new Operation.Put(caller, record, operation.readers()))
          .toList();
    }
    return List.of(operation);
  }

  private static <T> List<T> grow(List<T> items, int count, BiFunction<T, Integer, T> copy) {
    List<T> all = new ArrayList<>(items);
    T last = items.get(items.size() - 1);
    for (int n = 2; n <= count; n++) {
      all.add(copy.apply(last, n));
    }
    return List.copyOf(all);
  }

  private static Message copy(Message message, int n) {
    return message.withContent(Token.copy(message.content(), n));
  }

  private static MemoryRecord copy(MemoryRecord record, int n) {
    return record.withId(record.id() + "x" + n).withText(Token.copy(record.text(), n));
  }
}
