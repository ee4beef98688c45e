package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Checkpoint;
import dev.recallcheck.internal.check.CallEffects;
import dev.recallcheck.internal.check.Effect;
import dev.recallcheck.internal.check.ModelEffects;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Use;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs the {@link CheckpointModel} for the general search. Each id of a namespace is a place, and a
 * read says of each what it holds, or why it is left out.
 */
final class CheckpointEffects implements ModelEffects {

  private final CheckpointModel model;

  /** By thread: each place that a write names, with the puts of it. The greatest id is first. */
  private final Map<String, SortedMap<Place, List<Call>>> named = new HashMap<>();

  CheckpointEffects(Contract contract, List<Call> calls) {
    this.model = new CheckpointModel(contract);
    for (Call call : calls) {
      if (call.type().writes() && !call.type().spansSessions()) {
        List<Call> puts = places(call).computeIfAbsent(own(call), place -> new ArrayList<>());
        if (call.type() == CheckpointOperation.PUT) {
          puts.add(call);
        }
      }
    }
  }

  private SortedMap<Place, List<Call>> places(Call call) {
    Comparator<Place> order =
        Comparator.comparing((Place place) -> String.valueOf(place.id()))
            .reversed()
            .thenComparing(place -> String.valueOf(place.scope().session()));
    return named.computeIfAbsent(call.operation().caller().user(), thread -> new TreeMap<>(order));
  }

  private static Place own(Call call) {
    return new Place(call.operation().caller(), call.operation().ids().get(0));
  }

  static Place of(Call read, Checkpoint shown) {
    return new Place(
        new Caller(read.operation().caller().user(), shown.namespace(), null), shown.id());
  }

  @Override
  public CallEffects of(Call call) {
    return switch ((CheckpointOperation) call.type()) {
      case PUT -> CallEffects.of(put(call));
      case PUT_WRITES -> CallEffects.of(putWrites(call));
      case DELETE_THREAD ->
          CallEffects.of(
              places(call).keySet().stream().flatMap(place -> delete(call, place)).toList());
      case PRUNE -> CallEffects.of(prune(call));
      case GET, LATEST, LIST, FIND, LIST_THREAD -> read(call);
    };
  }

  /** As a graph does, it reads the parent at one instant, and stores at a later one. */
  private List<Effect> put(Call put) {
    Place own = own(put);
    Optional<String> parent = put.operation().find(CheckpointArguments.PARENT);
    if (parent.isEmpty()) {
      return List.of(change(own, Use.OVERWRITE, held -> model.put(held, put, Map.of(), Map.of())));
    }
    Place from = new Place(own.scope(), parent.get());
    List<Place> both = Stream.of(own, from).distinct().toList();
    long key = key(put);
    Function<List<Slot>, Map<String, String>> ofParent =
        held -> held.get(held.size() - 1).channels();
    Map<Place, Use> reading = new HashMap<>(Map.of(own, Use.NONE));
    reading.put(from, Use.POSSIBLE_READ);
    return List.of(
        changeFirst(both, reading, held -> List.of(held.get(0).having(key, ofParent.apply(held)))),
        changeFirst(
            both,
            Map.of(own, Use.OVERWRITE),
            held -> {
              Map<String, String> read = held.get(0).begun().get(key);
              return read == null
                  ? List.of()
                  : model.put(held.get(0).having(key, null), put, read, ofParent.apply(held));
            }));
  }

  private List<Effect> putWrites(Call call) {
    return IntStream.range(0, call.operation().texts().size())
        .mapToObj(
            at ->
                change(
                    own(call),
                    Use.POSSIBLE_ACCESS,
                    held -> model.write(held, call.operation(), at)))
        .toList();
  }

  /** Unless it is atomic, the writes may go before their checkpoint or after it. */
  private Stream<Effect> delete(Call call, Place place) {
    long key = key(call);
    return Stream.of(
        change(
            place,
            Use.NONE,
            held ->
                held.writes().isEmpty()
                    ? List.of(held)
                    : List.of(held, held.withoutWrites().having(key, Map.of()))),
        change(place, Use.NONE, held -> List.of(held.with(null))),
        change(
            place,
            Use.NONE,
            held ->
                List.of(
                    held.begun().containsKey(key)
                        ? held.having(key, null)
                        : held.withoutWrites())));
  }

  /** Tells a call from the others that have begun. */
  private static long key(Call call) {
    return call.start().order() * 31 + call.operation().hashCode();
  }

  private List<Effect> prune(Call call) {
    return places(call).keySet().stream()
        .collect(Collectors.groupingBy(Place::scope, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(
            places ->
                effect(
                    places,
                    places.stream()
                        .collect(Collectors.toMap(place -> place, place -> Use.POSSIBLE_ACCESS)),
                    model::prune))
        .toList();
  }

  private CallEffects read(Call read) {
    Use use = read.type() == CheckpointOperation.GET ? Use.READ : Use.POSSIBLE_READ;
    Set<Place> rest =
        new LinkedHashSet<>(
            read.operation().ids().isEmpty() ? places(read).keySet() : Set.of(own(read)));
    rest.removeIf(
        place -> !read.type().spansSessions() && !place.scope().equals(read.operation().caller()));
    if (!read.ok()) {
      // Nobody saw its answer, but it may still have counted as use.
      return CallEffects.of(rest.stream().map(place -> require(place, use, held -> true)).toList());
    }
    List<Effect> effects = new ArrayList<>();
    long shownPut = Long.MIN_VALUE;
    for (Checkpoint shown : CheckpointAnswer.in(read.answer())) {
      Place place = of(read, shown);
      rest.remove(place);
      effects.add(require(place, use, held -> model.shows(shown, held)));
      effects.add(require(place, Use.NONE, held -> held.pending().equals(shown.writes())));
      for (Call put : places(read).getOrDefault(place, List.of())) {
        shownPut = read.before(put) ? shownPut : Math.max(shownPut, put.end().order());
      }
    }
    long latest = shownPut;
    rest.forEach(
        place ->
            effects.add(
                require(
                    place,
                    Use.NONE,
                    held -> model.mayLeaveOut(read, String.valueOf(place.id()), held, latest))));
    return new CallEffects(effects, model.flaw(read).map(Map.Entry::getValue).orElse(null), null);
  }

  private static Effect require(Place place, Use use, Predicate<Slot> possible) {
    return Effect.requiring(place, use, held -> possible.test(Slot.of(held)));
  }

  private static Effect change(Place place, Use use, Function<Slot, List<Slot>> next) {
    return changeFirst(List.of(place), Map.of(place, use), held -> next.apply(held.get(0)));
  }

  private static Effect changeFirst(
      List<Place> places, Map<Place, Use> uses, Function<List<Slot>, List<Slot>> next) {
    return effect(
        places,
        uses,
        held ->
            next.apply(held).stream()
                .map(first -> Stream.concat(Stream.of(first), held.stream().skip(1)).toList())
                .toList());
  }

  private static Effect effect(
      List<Place> places, Map<Place, Use> uses, Function<List<Slot>, List<List<Slot>>> next) {
    return new Effect(
        places,
        uses,
        held ->
            next.apply(held.stream().map(Slot::of).toList()).stream()
                .map(slots -> slots.stream().map(Slot::content).toList())
                .toList());
  }
}
