package dev.recallcheck.internal.files;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.scenario.History;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Ends each recorded write whose outcome is unknown at the first answer that shows it, as a {@code
 * settled} time would. Left open, its time to live could begin at any later time, and so one
 * time-out would excuse the data from ever expiring.
 */
final class ShownWrites {
  /** For each text of such a write, how many calls write it. */
  private final Map<String, Integer> writers = new HashMap<>();

  private final Map<String, Moment> firstShown = new HashMap<>();

  private ShownWrites(List<Call> calls) {
    calls.stream()
        .filter(ShownWrites::isOpen)
        .forEach(call -> call.operation().texts().forEach(text -> writers.put(text, 0)));
    for (Call call : writers.isEmpty() ? List.<Call>of() : calls) {
      call.operation().texts().forEach(text -> writers.computeIfPresent(text, (same, n) -> n + 1));
      for (String text : call.answer().texts()) {
        if (writers.containsKey(text)) {
          firstShown.merge(text, call.end(), (a, b) -> a.order() <= b.order() ? a : b);
        }
      }
    }
  }

  static History settle(History history) {
    return history.map(new ShownWrites(history.calls())::settled);
  }

  private static boolean isOpen(Call call) {
    return call.end().order() == Long.MAX_VALUE;
  }

  /** A write in parts has ended only once each has shown, and a repeated text may be another's. */
  private Call settled(Call call) {
    List<String> texts = isOpen(call) ? call.operation().texts() : List.of();
    if (!texts.stream()
        .allMatch(text -> firstShown.containsKey(text) && writers.getOrDefault(text, 0) == 1)) {
      return call;
    }
    return texts.stream()
        .map(firstShown::get)
        .max(Comparator.comparingLong(Moment::order))
        .filter(shown -> shown.order() >= call.start().order())
        .map(shown -> call.ending(call.outcome(), shown))
        .orElse(call);
  }
}
