package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The model of {@code repeatedText: ignore}. It follows "Repeated texts" in docs/policies.md. */
final class RepeatedTexts {
  private RepeatedTexts() {}

  /**
   * The states that may follow the put of one record.
   *
   * @param answered the place of the id that the put answered
   * @param stored the states that follow if the record is stored there
   */
  static List<Records> put(
      Contract contract,
      Records held,
      Call call,
      MemoryRecord given,
      Place answered,
      List<Records> stored) {
    List<Place> holders =
        held.live().entrySet().stream()
            .filter(each -> each.getKey().scope().equals(answered.scope()))
            .filter(each -> each.getValue().text().equals(given.text()))
            .map(Map.Entry::getKey)
            .toList();
    List<Records> next = new ArrayList<>();
    if (holders.contains(answered) || (!holders.isEmpty() && !call.ok())) {
      next.add(held);
    }
    // A share also gives readers, so it need not count as a repeat.
    boolean mayStore = holders.isEmpty() || call.type() == RecordOperation.SHARE;
    if (mayStore && (contract.storeChoosesIds() || given.id().equals(answered.id()))) {
      next.addAll(stored);
    }
    return next;
  }
}
