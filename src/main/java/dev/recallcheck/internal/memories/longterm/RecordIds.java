package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Token;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ids under which each put of a history may have stored its records. */
final class RecordIds {
  /** Each record that may lie under an id doubles the search there. */
  private static final int FEW_UNANSWERED = 8;

  private final Contract contract;
  private final Map<String, Integer> timesWritten = new HashMap<>();
  private final Map<String, Set<Place>> shownAt = new HashMap<>();

  /** Where a record may have been changed before any read could show its text. */
  private final Set<Place> changed = new LinkedHashSet<>();

  /** The ids that have been made up for records which no read shows. */
  final Set<String> unseen = new HashSet<>();

  RecordIds(Contract contract, List<Call> calls) {
    this.contract = contract;
    if (!contract.storeChoosesIds()) {
      return;
    }
    Set<Place> answered = new HashSet<>();
    int unanswered = 0;
    // A record that was deleted unseen may as well not have been put, unless its batch was atomic.
    boolean deletesCount = contract.atomic().contains(RecordOperation.PUT_ALL);
    for (Call call : calls) {
      Caller scope = contract.scope(call.operation().caller());
      call.operation().texts().forEach(text -> timesWritten.merge(text, 1, Integer::sum));
      for (Hit hit : call.answer().hits()) {
        shownAt
            .computeIfAbsent(hit.record().text(), key -> new LinkedHashSet<>())
            .add(new Place(scope, hit.record().id()));
      }
      if (call.answer() instanceof Answer.Ids given) {
        given.ids().forEach(id -> answered.add(new Place(scope, id)));
      } else if (call.type().writes() && (deletesCount || call.type() != RecordOperation.DELETE)) {
        unanswered += call.operation().records().size();
        call.operation().find(Argument.ID).ifPresent(id -> changed.add(new Place(scope, id)));
      }
    }
    if (calls.stream()
        .anyMatch(c -> c.type().writes() && c.type().has(OperationType.Trait.SPANS_USER))) {
      shownAt.values().stream()
          .flatMap(Set::stream)
          .filter(place -> !answered.contains(place))
          .forEach(changed::add);
    }
    if (unanswered > FEW_UNANSWERED) {
      changed.removeAll(answered);
    }
  }

  /** One id, unless the store chose it and neither an answer nor a read tells which it was. */
  List<String> of(Call put, int index) {
    MemoryRecord record = put.operation().records().get(index);
    boolean answersItsPlace = contract.storeChoosesIds() || RecordKeys.ignoresRepeats(contract);
    if (answersItsPlace
        && put.answer() instanceof Answer.Ids answer
        && index < answer.ids().size()) {
      return List.of(answer.ids().get(index));
    }
    if (!contract.storeChoosesIds()) {
      return List.of(record.id());
    }
    Caller scope = contract.scope(put.operation().caller());
    List<String> readers = put.operation().readers();
    List<String> shown =
        shownAt.getOrDefault(record.text(), Set.of()).stream()
            .filter(seen -> seen.scope().equals(scope) || readers.contains(seen.scope().user()))
            .map(seen -> String.valueOf(seen.id()))
            .toList();
    // A text that is written more than once does not say which write a read shows.
    if (!shown.isEmpty() && timesWritten.getOrDefault(record.text(), 0) == 1) {
      return shown.subList(0, 1);
    }
    Set<String> ids = new LinkedHashSet<>(shown);
    changed.stream()
        .filter(place -> place.scope().equals(scope))
        .forEach(place -> ids.add(String.valueOf(place.id())));
    String madeUp =
        "(id of "
            + Token.of(record.text())
            + ", call "
            + put.start().order()
            + ")"
            + (index == 0 ? "" : "[" + index + "]");
    unseen.add(madeUp);
    ids.add(madeUp);
    return List.copyOf(ids);
  }
}
