package dev.recallcheck.internal.scenario;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Turns a write with a count into the calls that it stands for. */
final class Bulk {
  private Bulk() {}

  static List<Operation> expand(Operation write, int count) {
    if (count == 1) {
      return List.of(write);
    }
    if (!write.messages().isEmpty()) {
      return List.of(write.withMessages(grow(write.messages(), count, Bulk::copy)));
    }
    if (write.records().isEmpty()) {
      return List.of(write);
    }
    List<MemoryRecord> records = grow(write.records(), count, Bulk::copy);
    return write.type().takes(Argument.RECORDS)
        ? List.of(write.with(Argument.RECORDS, records))
        : records.stream().map(record -> write.with(Argument.RECORD, record)).toList();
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
