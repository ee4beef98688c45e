package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.check.Bisection;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Place;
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
final class RecordIndex {
  private final Contract contract;
  private final IdentityHashMap<Call, List<Write>> writes = new IdentityHashMap<>();
  private final Map<Caller, Set<Place>> owned = new HashMap<>();
  private final Map<String, Set<Place>> shared = new HashMap<>();

  /** For each text of a place, the start of the first call that wrote it there. */
  private final Map<Place, Map<String, Long>> texts = new LinkedHashMap<>();

  private final Map<Place, Long> firstPut = new HashMap<>();

  /** By a scope and a text, the places that ever had it; empty unless repeats are ignored. */
  private final Map<List<Object>, Set<Place>> holders = new HashMap<>();

  private final Set<String> guessedIds = new HashSet<>();

  /** By caller, the {@link #firstPut} of each place that they may read, in order. */
  private final Map<Caller, long[]> firstPuts = new HashMap<>();

  /**
   * A record that a put stores.
   *
   * @param places several if the store chose the id, and nothing tells which it was
   */
  record Write(MemoryRecord record, List<Place> places) {}

  RecordIndex(Contract contract, List<Call> calls) {
    this.contract = contract;
    RecordIds ids = new RecordIds(contract, calls);
    calls.forEach(call -> note(call, ids));
    guessedIds.addAll(ids.unseen);
  }

  private void note(Call call, RecordIds ids) {
    Operation operation = call.operation();
    Caller scope = contract.scope(operation.caller());
    if (operation.type() == RecordOperation.UPDATE) {
      addTexts(call, new Place(scope, operation.get(Argument.ID)), operation.texts());
    }
    List<Write> ordered = new ArrayList<>();
    for (MemoryRecord record : operation.records()) {
      List<Place> places =
          ids.of(call, ordered.size()).stream().map(id -> new Place(scope, id)).toList();
      places.forEach(place -> noteStored(call, place, List.of(record.text())));
      ordered.add(new Write(record, places));
    }
    if (operation.type().writes() && !RecordEffects.KNOWN.contains(operation.type())) {
      operation.ids().forEach(id -> noteStored(call, new Place(scope, id), operation.texts()));
    }
    writes.put(call, ordered);
  }

  private void noteStored(Call call, Place place, List<String> given) {
    owned.computeIfAbsent(place.scope(), key -> new LinkedHashSet<>()).add(place);
    firstPut.merge(place, call.start().order(), Math::min);
    addTexts(call, place, given);
    for (String reader : call.operation().readers()) {
      shared.computeIfAbsent(reader, key -> new LinkedHashSet<>()).add(place);
    }
  }

  private void addTexts(Call call, Place place, List<String> given) {
    Map<String, Long> starts = texts.computeIfAbsent(place, key -> new HashMap<>());
    given.forEach(text -> starts.merge(text, call.start().order(), Math::min));
    if (RecordKeys.ignoresRepeats(contract)) {
      given.forEach(
          text ->
              holders
                  .computeIfAbsent(List.of(place.scope(), text), key -> new LinkedHashSet<>())
                  .add(place));
    }
  }

  /** The places whose record may turn a put of this text into a repeat. */
  Set<Place> holders(Caller caller, String text) {
    return holders.getOrDefault(List.of(contract.scope(caller), text), Set.of());
  }

  /** Whether it stands in for a record whose id the store chose, and no read has shown. */
  boolean isGuess(Place place) {
    return guessedIds.contains(place.id());
  }

  List<Write> writes(Call call) {
    return writes.getOrDefault(call, List.of());
  }

  /** The places where the call puts a record, as far as they are known. */
  List<Place> written(Call call) {
    return writes(call).stream()
        .map(Write::places)
        .filter(places -> places.size() == 1)
        .flatMap(List::stream)
        .toList();
  }

  Set<String> texts(Place place) {
    return texts.getOrDefault(place, Map.of()).keySet();
  }

  /**
   * The start of the first call that wrote the text there, or the beginning if none is known to.
   */
  long firstWritten(Place place, String text) {
    return texts.getOrDefault(place, Map.of()).getOrDefault(text, Long.MIN_VALUE);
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
    places.addAll(sharedWith(caller));
    return places;
  }

  Set<Place> sharedWith(Caller caller) {
    return shared.getOrDefault(caller.user(), Set.of());
  }

  /** How many records, live or not, the call's caller had been given by the time that it ended. */
  long recordsHad(Call call) {
    long[] starts =
        firstPuts.computeIfAbsent(
            call.operation().caller(),
            caller ->
                readable(caller).stream()
                    .mapToLong(place -> firstPut.getOrDefault(place, Long.MAX_VALUE))
                    .sorted()
                    .toArray());
    return Bisection.first(0, starts.length, i -> starts[i] > call.end().order());
  }

  /** The place that a returned record claims to come from. */
  Place source(Caller caller, MemoryRecord record) {
    return sources(caller, record).get(0);
  }

  /** More than one only if records of several owners, all readable, have this id and this text. */
  List<Place> sources(Caller caller, MemoryRecord record) {
    Place own = new Place(contract.scope(caller), record.id());
    Set<Place> lent = shared.get(caller.user());
    if (lent == null) {
      return List.of(own);
    }
    List<Place> named =
        Stream.concat(Stream.of(own).filter(firstPut::containsKey), lent.stream())
            .filter(place -> record.id().equals(place.id()))
            .distinct()
            .toList();
    List<Place> fitting =
        named.stream().filter(place -> texts(place).contains(record.text())).toList();
    return fitting.isEmpty() ? List.of(named.isEmpty() ? own : named.get(0)) : fitting;
  }
}
