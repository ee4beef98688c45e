package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.DELETE;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.DELETE_ALL;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.GET;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.LIST;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.PUT;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.PUT_ALL;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.SEARCH;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.SHARE;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.UPDATE;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.check.CallEffects;
import dev.recallcheck.internal.check.Effect;
import dev.recallcheck.internal.check.ModelEffects;
import dev.recallcheck.internal.check.OwnEffects;
import dev.recallcheck.internal.check.Rejections;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the {@link RecordModel} for the general search. Each record is a place. A call that is not
 * atomic goes record by record, so a list or a search then says something about each record that
 * its caller might read: what it holds, or why it is left out.
 */
final class RecordEffects implements ModelEffects {
  /** The operations that are known to treat each record without regard to the others. */
  static final Set<OperationType> KNOWN =
      Set.of(GET, LIST, SEARCH, PUT, DELETE, DELETE_ALL, UPDATE, PUT_ALL, SHARE);

  private final Contract contract;
  private final List<Call> calls;
  private final RecordIndex recordIndex;
  private final RecordModel model;
  private final OwnEffects own;
  private final boolean apart;

  /**
   * Whether only the built-in operations change records, so that their texts and times tell all.
   */
  private final boolean traceable;

  /** By scope; empty where every record of a scope counts as one that may be live. */
  private final Map<Caller, LiveSpans> live = new HashMap<>();

  /**
   * Creates the effects for one history.
   *
   * @param apart whether the model may be run on one record at a time, which is far faster than on
   *     all, since records that no atomic call joins are then searched apart
   */
  RecordEffects(Contract contract, History history, boolean apart) {
    this.contract = contract;
    this.calls = history.calls();
    this.recordIndex = new RecordIndex(contract, calls);
    this.model = new RecordModel(contract, history.recorded(), recordIndex::recordsHad);
    this.own = new OwnEffects(contract, calls);
    this.apart = apart;
    this.traceable = apart && calls.stream().map(Call::type).allMatch(KNOWN::contains);
    // An atomic read that lags must find every record as it was at one earlier time.
    if (traceable
        && Collections.disjoint(contract.atomic(), Set.of(LIST, SEARCH))
        && history.lossyOutages(contract).isEmpty()) {
      calls.stream()
          .collect(Collectors.groupingBy(call -> contract.scope(call.operation().caller())))
          .forEach((scope, own) -> live.put(scope, new LiveSpans(contract, own, recordIndex)));
    }
  }

  @Override
  public CallEffects of(Call call) {
    OperationType type = call.type();
    if (type.has(Trait.OWN)) {
      return own(call);
    }
    String objection = model.objection(call);
    boolean inParts = type.has(Trait.MANY_ITEMS) && !contract.atomic().contains(type);
    if ((type == LIST || type == SEARCH) && (apart || inParts)) {
      return scan(call, objection);
    }
    if (objection != null) {
      return CallEffects.impossible(objection);
    }
    if (type == PUT || type == PUT_ALL || type == SHARE) {
      return CallEffects.of(puts(call));
    }
    if (apart && type == GET && !call.answer().hits().isEmpty()) {
      List<Place> named = concerned(call);
      return CallEffects.of(
          List.of(showing(call.answer().hits().get(0), effect(call, named, named))));
    }
    if (apart || (inParts && type == DELETE_ALL)) {
      Stream<List<Place>> alone = concerned(call).stream().map(List::of);
      return CallEffects.of(alone.map(place -> effect(call, place, place)).toList());
    }
    if (inParts) {
      throw new IllegalStateException("nothing says how " + type + " goes record by record");
    }
    return CallEffects.of(List.of(effect(call, concerned(call), recordIndex.places(call))));
  }

  private CallEffects own(Call call) {
    Caller caller = call.operation().caller();
    List<Place> places =
        call.type().has(Trait.SPANS_USER)
            ? List.copyOf(recordIndex.owned(caller))
            : concerned(call);
    // An answer is checked only if its effect has some place.
    List<Place> some = places.isEmpty() ? List.of(new Place(contract.scope(caller), "")) : places;
    boolean judged = recordIndex.owned(caller).stream().noneMatch(recordIndex::isGuess);
    return own.of(call, some, judged);
  }

  /** The records that a call names, or else all that it may write or read. */
  private List<Place> concerned(Call call) {
    Caller caller = call.operation().caller();
    List<String> ids = call.operation().ids();
    return ids.isEmpty()
        ? List.copyOf(reached(call))
        : ids.stream().map(id -> new Place(contract.scope(caller), id)).distinct().toList();
  }

  /** The records that a call on all of them may find live. */
  private Set<Place> reached(Call call) {
    Caller caller = call.operation().caller();
    LiveSpans spans = live.get(contract.scope(caller));
    Set<Place> places =
        spans == null ? new LinkedHashSet<>(recordIndex.owned(caller)) : spans.during(call);
    if (!call.type().writes()) {
      places.addAll(recordIndex.sharedWith(caller));
    }
    return places;
  }

  /** No read shows a record before the call began that gave it its text. */
  private Effect showing(Hit hit, Effect effect) {
    return traceable
        ? effect.onlyFrom(recordIndex.firstWritten(effect.places().get(0), hit.record().text()))
        : effect;
  }

  /** Runs the model on the records in these places, as if there were no others. */
  private Effect effect(Call call, List<Place> concerned, List<Place> places) {
    boolean scans = call.ok() && !call.type().writes() && call.operation().ids().isEmpty();
    Map<Place, Use> uses = new HashMap<>();
    for (Place place : concerned) {
      boolean used =
          !scans
              || call.answer().hits().stream()
                  .anyMatch(hit -> hit.record().id().equals(place.id()));
      uses.put(place, used ? model.use(call.type()) : Use.NONE);
    }
    return new Effect(places, Map.copyOf(uses), held -> next(call, places, held));
  }

  private List<List<PlaceContent>> next(Call call, List<Place> places, List<PlaceContent> held) {
    Map<Place, StoredRecord> live = new HashMap<>();
    for (int i = 0; i < places.size(); i++) {
      if (held.get(i) instanceof StoredRecord stored) {
        live.put(places.get(i), stored);
      }
    }
    List<List<PlaceContent>> states = new ArrayList<>();
    for (Records next : model.next(new Records(live), call)) {
      List<PlaceContent> contents = new ArrayList<>();
      for (Place place : places) {
        contents.add(Objects.requireNonNullElse(next.live().get(place), PlaceContent.EMPTY));
      }
      states.add(contents);
    }
    return states;
  }

  private List<Effect> puts(Call call) {
    List<Effect> effects = new ArrayList<>();
    Set<MemoryRecord> guessed = new HashSet<>();
    for (RecordIndex.Write write : recordIndex.writes(call)) {
      if (write.places().size() == 1 || contract.atomic().contains(call.type()) || !apart) {
        effects.add(put(call, write.record(), write.places()));
        continue;
      }
      // To keep the places apart, the record may or may not be in each, whatever is in the others.
      for (Place place : write.places()) {
        if (guessed.add(write.record().withId(String.valueOf(place.id())))) {
          Effect here = put(call, write.record(), List.of(place));
          Effect elsewhere = new Effect(here.places(), Map.of(place, Use.NONE), List::of);
          effects.add(anyOf(List.of(elsewhere, here)));
        }
      }
    }
    return effects;
  }

  /** The part of a put that stores one record, in one of these places. */
  private Effect put(Call call, MemoryRecord record, List<Place> choices) {
    Call part =
        call.type() == PUT_ALL
            ? call.doing(call.operation().with(Argument.RECORDS, List.of(record)))
            : call;
    List<Place> sure = choices.size() == 1 ? choices : List.of();
    // Only the records that ever had its text can make it a repeat.
    List<Place> joined =
        Stream.concat(
                choices.stream(),
                recordIndex.holders(call.operation().caller(), record.text()).stream())
            .distinct()
            .toList();
    List<Place> places = apart ? joined : recordIndex.places(call);
    List<Effect> ways = new ArrayList<>();
    for (Place place : call.ok() ? choices : joined) {
      Outcome storedThere = new Outcome.Ok(new Answer.Ids(List.of(String.valueOf(place.id()))));
      ways.add(effect(part.ending(storedThere, call.end()), sure, places));
    }
    return anyOf(ways);
  }

  /** One of several effects on the same places, with the uses of the first. */
  private static Effect anyOf(List<Effect> ways) {
    return ways.size() == 1
        ? ways.get(0)
        : new Effect(
            ways.get(0).places(),
            ways.get(0).uses(),
            held -> ways.stream().flatMap(way -> way.next().apply(held).stream()).toList());
  }

  /** A list or a search: each record that it returned is there, and the others may be left out. */
  private CallEffects scan(Call call, @Nullable String objection) {
    Caller caller = call.operation().caller();
    Use use = model.use(call.type());
    if (!call.ok()) {
      // Nobody saw its answer, but it may still have counted as use.
      return CallEffects.of(
          reached(call).stream().map(place -> Effect.requiring(place, use, held -> true)).toList());
    }
    SearchRules rules = call.type() == SEARCH ? model.rules(call) : null;
    boolean demandsAny = rules == null ? !model.isFull(call) : rules.demandsAny();
    Set<Place> rest = demandsAny ? reached(call) : new HashSet<>();
    Set<Place> returned = new HashSet<>();
    List<Effect> effects = new ArrayList<>();
    for (Hit hit : call.answer().hits()) {
      List<Place> sources = recordIndex.sources(caller, hit.record());
      sources.forEach(rest::remove);
      if (sources.size() > 1) {
        // Nothing in the result says whose record it is, so it speaks for none of them.
        continue;
      }
      Place place = sources.get(0);
      if (!returned.add(place)) {
        return CallEffects.impossible("each record once");
      }
      effects.add(
          showing(
              hit,
              Effect.requiring(
                  place, use, readable(call, place, stored -> model.shows(hit, stored)))));
    }
    if (rules != null && !rest.isEmpty() && !model.isExact(call)) {
      return new CallEffects(effects, objection, recall(call, rules, rest));
    }
    Predicate<StoredRecord> belongs = rules == null ? stored -> true : rules::demands;
    rest.forEach(place -> effects.add(leftOut(call, place, belongs)));
    return new CallEffects(effects, objection, null);
  }

  private CallEffects.Recall recall(Call call, SearchRules rules, Set<Place> rest) {
    // A record may have had several texts, and the worst of them counts.
    Map<Place, Integer> ranks = new LinkedHashMap<>();
    for (Place place : rest) {
      if (recordIndex.texts(place).stream().anyMatch(rules::beatsCutoff)) {
        ranks.put(place, recordIndex.texts(place).stream().mapToInt(rules::rank).max().orElse(0));
      }
    }
    List<Place> better = List.copyOf(ranks.keySet());
    Map<Place, Effect> absent = new LinkedHashMap<>();
    better.forEach(place -> absent.put(place, leftOut(call, place, rules::demands)));
    return new CallEffects.Recall(
        List.copyOf(absent.values()),
        impossible ->
            rules.missed(
                better,
                place -> ranks.getOrDefault(place, 0),
                place -> impossible.test(Objects.requireNonNull(absent.get(place)))));
  }

  private Effect leftOut(Call call, Place place, Predicate<StoredRecord> belongs) {
    return Effect.requiring(place, Use.NONE, readable(call, place, belongs).negate());
  }

  private Predicate<PlaceContent> readable(Call call, Place place, Predicate<StoredRecord> fits) {
    return held ->
        held instanceof StoredRecord stored
            && model.canRead(call, place.scope(), stored)
            && fits.test(stored);
  }

  @Override
  public CallEffects ofRejected(Call call) {
    OperationType type = call.type();
    List<String> ids = call.operation().ids();
    if (model.mayReject(type, true) && Set.copyOf(ids).size() < ids.size()) {
      return CallEffects.of(List.of());
    }
    if (ids.isEmpty() || !(model.mayReject(type, true) || model.mayReject(type, false))) {
      return ModelEffects.super.ofRejected(call);
    }
    if (Rejections.mayBeWrittenInPart(contract, call)) {
      // Its own records may be live by now, so the state cannot tell whether it had a reason.
      return calls.stream().anyMatch(put -> mayHaveTakenId(put, call))
          ? CallEffects.of(List.of())
          : ModelEffects.super.ofRejected(call);
    }
    Predicate<PlaceContent> reason = held -> model.mayReject(type, !held.isEmpty());
    Function<List<PlaceContent>, List<List<PlaceContent>>> next =
        held -> held.stream().anyMatch(reason) ? List.of(held) : List.of();
    return CallEffects.of(List.of(new Effect(concerned(call), Map.of(), next)));
  }

  private boolean mayHaveTakenId(Call put, Call batch) {
    return !put.equals(batch)
        && !batch.before(put)
        && put.type().has(Trait.ADDS)
        && !Collections.disjoint(concerned(put), concerned(batch));
  }
}
