package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.UPDATE;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The places that a long-term history writes to, who might read each, and the texts it was given.
 */
public final class Catalog {
  private final Contract contract;
  private final IdentityHashMap<Call, List<Write>> writes = new IdentityHashMap<>();
  private final Map<Caller, Set<Place>> owned = new HashMap<>();
  private final Map<String, Set<Place>> shared = new HashMap<>();
  private final Map<Place, Set<String>> texts = new LinkedHashMap<>();
  private final Map<Place, Long> firstPut = new HashMap<>();
  private final Map<String, Integer> timesWritten = new HashMap<>();
  private final Map<String, Set<Place>> shownAt = new HashMap<>();

  /**
   * A record that a put stores.
   *
   * @param guessed whether this is only one of several ids that the store may have given it
   */
  record Write(Place place, MemoryRecord record, boolean guessed) {}

  public Catalog(Contract contract, List<Call> calls) {
    this.contract = contract;
    if (contract.storeChoosesIds()) {
      calls.forEach(this::noteClues);
    }
    calls.forEach(this::note);
  }

  private void noteClues(Call call) {
    call.operation().texts().forEach(text -> timesWritten.merge(text, 1, Integer::sum));
    Caller reader = contract.scope(call.operation().caller());
    for (Hit hit : call.answer().hits()) {
      shownAt
          .computeIfAbsent(hit.record().text(), key -> new LinkedHashSet<>())
          .add(new Place(reader, hit.record().id()));
    }
  }

  private void note(Call call) {
    Operation operation = call.operation();
    Caller scope = contract.scope(operation.caller());
    if (operation.type() == UPDATE) {
      addTexts(new Place(scope, operation.get(Argument.ID)), operation.texts());
    }
    Set<Write> guesses = new LinkedHashSet<>();
    List<Write> ordered = new ArrayList<>();
    for (int i = 0; i < operation.records().size(); i++) {
      writes(call, i).stream().filter(w -> !w.guessed() || guesses.add(w)).forEach(ordered::add);
    }
    ordered.forEach(write -> noteStored(call, write.place(), List.of(write.record().text())));
    if (operation.type().writes() && !RecordEffects.KNOWN.contains(operation.type())) {
      operation.ids().forEach(id -> noteStored(call, new Place(scope, id), operation.texts()));
    }
    writes.put(call, ordered);
  }

  private void noteStored(Call call, Place place, List<String> given) {
    owned.computeIfAbsent(place.scope(), key -> new LinkedHashSet<>()).add(place);
    firstPut.merge(place, call.start().order(), Math::min);
    addTexts(place, given);
    for (String reader : call.operation().readers()) {
      shared.computeIfAbsent(reader, key -> new LinkedHashSet<>()).add(place);
    }
  }

  private void addTexts(Place place, List<String> given) {
    texts.computeIfAbsent(place, key -> new HashSet<>()).addAll(given);
  }

  private List<Write> writes(Call call, int index) {
    Caller scope = contract.scope(call.operation().caller());
    MemoryRecord record = call.operation().records().get(index);
    if (!contract.storeChoosesIds()) {
      return List.of(write(scope, record.id(), record, false));
    }
    if (call.answer() instanceof Answer.Ids answer && index < answer.ids().size()) {
      return List.of(write(scope, answer.ids().get(index), record, false));
    }
    // The store never told us the id, so a read that shows the text has to.
    List<String> readers = call.operation().readers();
    List<String> ids =
        shownAt.getOrDefault(record.text(), Set.of()).stream()
            .filter(seen -> seen.scope().equals(scope) || readers.contains(seen.scope().user()))
            .map(seen -> String.valueOf(seen.id()))
            .toList();
    if (ids.isEmpty()) {
      String id = "(id of " + Token.of(record.text()) + ", call " + call.start().order() + ")";
      return List.of(write(scope, id + (index == 0 ? "" : "[" + index + "]"), record, false));
    }
    // A text that is written more than once does not say which write a read shows.
    return timesWritten.getOrDefault(record.text(), 0) == 1
        ? List.of(write(scope, ids.get(0), record, false))
        : ids.stream().map(id -> write(scope, id, record, true)).toList();
  }

  private static Write write(Caller scope, String id, MemoryRecord record, boolean guessed) {
    return new Write(new Place(scope, id), record.withId(id), guessed);
  }

  List<Write> writes(Call call) {
    return writes.getOrDefault(call, List.of());
  }

  /** The places where the call puts a record. */
  public List<Place> written(Call call) {
    return writes(call).stream().map(Write::place).toList();
  }

  public Set<String> texts(Place place) {
    return texts.getOrDefault(place, Set.of());
  }

  Set<Place> owned(Caller caller) {
    return owned.getOrDefault(contract.scope(caller), Set.of());
  }

  /** Every place that the history may write to, and those that this call names. */
  List<Place> places(Call call) {
    Set<Place> places = new LinkedHashSet<>(texts.keySet());
    Caller scope = contract.scope(call.operation().caller());
    call.operation().ids().forEach(id -> places.add(new Place(scope, id)));
    // An answer is checked only if its effect has some place.
    return places.isEmpty() ? List.of(new Place(scope, "")) : List.copyOf(places);
  }

  /** The caller's own places, and those that were ever shared with them. */
  Set<Place> readable(Caller caller) {
    Set<Place> places = new LinkedHashSet<>(owned(caller));
    places.addAll(shared.getOrDefault(caller.user(), Set.of()));
    return places;
  }

  /** How many records, live or not, the call's caller had been given by the time that it ended. */
  long recordsHad(Call call) {
    return readable(call.operation().caller()).stream()
        .filter(place -> firstPut.getOrDefault(place, Long.MAX_VALUE) <= call.end().order())
        .count();
  }

  /** The place that a returned record claims to come from. */
  public Place source(Caller caller, MemoryRecord record) {
    return sources(caller, record).get(0);
  }

  /** More than one only if records of several owners, all readable, have this id and this text. */
  List<Place> sources(Caller caller, MemoryRecord record) {
    Place own = new Place(contract.scope(caller), record.id());
    List<Place> named =
        Stream.concat(
                Stream.of(own).filter(firstPut::containsKey),
                shared.getOrDefault(caller.user(), Set.of()).stream())
            .filter(place -> record.id().equals(place.id()))
            .distinct()
            .toList();
    List<Place> fitting =
        named.stream().filter(place -> texts(place).contains(record.text())).toList();
    return fitting.isEmpty() ? List.of(named.isEmpty() ? own : named.get(0)) : fitting;
  }
}
