package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The places that a long-term history writes to, who might read each, and the texts it was given.
 */
public final class Catalog {
  private final Contract contract;
  private final Map<Call, List<Place>> written = new IdentityHashMap<>();
  private final Map<Caller, Set<Place>> owned = new HashMap<>();
  private final Map<String, Set<Place>> shared = new HashMap<>();
  private final Map<Place, Set<String>> texts = new HashMap<>();

  Catalog(Contract contract, List<Call> calls) {
    this.contract = contract;
    // Acknowledged ids first, so that an unknown put is not matched to one of them.
    calls.stream().filter(Call::ok).forEach(call -> note(call, calls));
    calls.stream().filter(call -> !call.ok()).forEach(call -> note(call, calls));
  }

  private void note(Call call, List<Call> calls) {
    Operation operation = call.operation();
    List<String> given = operation.texts();
    Caller scope = contract.scope(operation.caller());
    List<Place> places = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      Place place = new Place(scope, id(call, i, calls));
      places.add(place);
      owned.computeIfAbsent(scope, key -> new LinkedHashSet<>()).add(place);
      texts.computeIfAbsent(place, key -> new HashSet<>()).add(given.get(i));
      for (String reader : operation.readers()) {
        shared.computeIfAbsent(reader, key -> new LinkedHashSet<>()).add(place);
      }
    }
    written.put(call, places);
  }

  private String id(Call call, int index, List<Call> calls) {
    if (call.operation() instanceof Operation.Update update) {
      return update.id();
    }
    MemoryRecord record = call.operation().records().get(index);
    if (contract.records().ids() == Contract.Ids.CALLER) {
      return record.id();
    }
    if (call.answer() instanceof Answer.Ids answer && index < answer.ids().size()) {
      return answer.ids().get(index);
    }
    // The store never told us the id, so a read that shows the text has to.
    Caller scope = contract.scope(call.operation().caller());
    return calls.stream()
        .flatMap(read -> read.answer().hits().stream())
        .map(Hit::record)
        .filter(seen -> seen.text().equals(record.text()))
        .map(MemoryRecord::id)
        .filter(id -> !texts(new Place(scope, id)).contains(record.text()))
        .findFirst()
        .orElse("(id of " + Token.of(record.text()) + ", call " + call.start().order() + ")");
  }

  /** The place of each text that the call writes. */
  public List<Place> written(Call call) {
    return written.getOrDefault(call, List.of());
  }

  public Set<String> texts(Place place) {
    return texts.getOrDefault(place, Set.of());
  }

  Set<Place> owned(Caller caller) {
    return owned.getOrDefault(contract.scope(caller), Set.of());
  }

  /** The caller's own places, and those that were ever shared with them. */
  public Set<Place> readable(Caller caller) {
    Set<Place> places = new LinkedHashSet<>(owned(caller));
    places.addAll(shared.getOrDefault(caller.user(), Set.of()));
    return places;
  }

  /** The place that a returned record claims to come from. */
  public Place source(Caller caller, MemoryRecord record) {
    Place own = new Place(contract.scope(caller), record.id());
    if (texts(own).contains(record.text())) {
      return own;
    }
    return shared.getOrDefault(caller.user(), Set.of()).stream()
        .filter(place -> record.id().equals(place.id()))
        .filter(place -> !texts.containsKey(own) || texts(place).contains(record.text()))
        .max(Comparator.comparing(place -> texts(place).contains(record.text())))
        .orElse(own);
  }
}
