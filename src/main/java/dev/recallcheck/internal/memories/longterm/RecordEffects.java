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
import dev.recallcheck.internal.check.CallEffects;
import dev.recallcheck.internal.check.Effect;
import dev.recallcheck.internal.check.ModelEffects;
import dev.recallcheck.internal.check.Rejections;
import dev.recallcheck.internal.memories.longterm.Records.Key;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
  private final Catalog catalog;
  private final RecordModel model;
  private final boolean apart;

  /**
   * Creates the effects for one history.
   *
   * @param apart whether the model may be run on one record at a time, which is far faster than on
   *     all, since records that no atomic call joins are then searched apart
   */
  RecordEffects(Contract contract, History history, boolean apart) {
    this.contract = contract;
    this.calls = history.calls();
    this.catalog = new Catalog(contract, calls);
    this.model = new RecordModel(contract, history.recorded(), catalog::recordsHad);
    this.apart = apart;
  }

  @Override
  public CallEffects of(Call call) {
    OperationType type = call.type();
    String objection = model.objection(call);
    boolean inParts = type.has(Trait.MANY_ITEMS) && !contract.atomic().contains(type);
    if ((type == LIST || type == SEARCH) && (apart || inParts)) {
      return scan(call, objection);
    }
    if (objection != null) {
      return CallEffects.impossible(objection);
    }
    if (type == PUT || type == PUT_ALL || type == SHARE) {
      return CallEffects.of(catalog.writes(call).stream().map(write -> put(call, write)).toList());
    }
    if (apart || (inParts && type == DELETE_ALL)) {
      return CallEffects.of(
          concerned(call).stream()
              .map(place -> effect(call, List.of(place), List.of(place)))
              .toList());
    }
    if (inParts) {
      throw new IllegalStateException("nothing says how " + type + " goes record by record");
    }
    return CallEffects.of(List.of(effect(call, concerned(call), catalog.places(call))));
  }

  /** The records that a call names, or else all that it may write or read. */
  private List<Place> concerned(Call call) {
    Caller caller = call.operation().caller();
    List<String> ids = call.operation().ids();
    return ids.isEmpty()
        ? List.copyOf(call.type().writes() ? catalog.owned(caller) : catalog.readable(caller))
        : ids.stream().map(id -> new Place(contract.scope(caller), id)).distinct().toList();
  }

  /** Runs the model on the records in these places, as if there were no others. */
  private Effect effect(Call call, List<Place> concerned, List<Place> places) {
    Set<String> shown =
        call.answer().hits().stream().map(hit -> hit.record().id()).collect(Collectors.toSet());
    boolean scans = call.ok() && !call.type().writes() && call.operation().ids().isEmpty();
    Map<Place, Use> uses = new HashMap<>();
    for (Place place : concerned) {
      boolean leftOut = scans && !shown.contains(place.id());
      uses.put(place, leftOut ? Use.NONE : model.use(call.type()));
    }
    List<Key> keys =
        places.stream().map(place -> new Key(place.scope(), String.valueOf(place.id()))).toList();
    return new Effect(
        places,
        Map.copyOf(uses),
        held ->
            model.next(records(keys, held), call).stream()
                .map(next -> contents(keys, next))
                .toList());
  }

  private static Records records(List<Key> keys, List<Content> held) {
    Map<Key, StoredRecord> live = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      if (held.get(i) instanceof StoredRecord stored) {
        live.put(keys.get(i), stored);
      }
    }
    return new Records(live);
  }

  private static List<Content> contents(List<Key> keys, Records records) {
    return keys.stream()
        .map(key -> Objects.<Content>requireNonNullElse(records.live().get(key), Content.EMPTY))
        .toList();
  }

  /** The part of a put that stores one record. */
  private Effect put(Call call, Catalog.Write write) {
    Operation whole = call.operation();
    Operation one =
        whole.type() == PUT_ALL
            ? whole.with(Argument.RECORDS, List.of(write.record()))
            : whole.with(Argument.RECORD, write.record());
    Call part =
        new Call(
            call.step(),
            call.client(),
            call.instance(),
            one,
            new Outcome.Ok(Answer.DONE),
            call.start(),
            call.end());
    List<Place> own = List.of(write.place());
    Effect put = effect(part, own, apart ? own : catalog.places(call));
    return !write.guessed()
        ? put
        : new Effect(
            put.places(),
            Map.of(write.place(), Use.NONE),
            held -> Stream.concat(Stream.of(held), put.next().apply(held).stream()).toList());
  }

  /** A list or a search: each record that it returned is there, and the others may be left out. */
  private CallEffects scan(Call call, @Nullable String objection) {
    Caller caller = call.operation().caller();
    Use use = model.use(call.type());
    Set<Place> rest = catalog.readable(caller);
    if (!call.ok()) {
      // Nobody saw its answer, but it may still have counted as use.
      return CallEffects.of(
          rest.stream().map(place -> Effect.requiring(place, use, held -> true)).toList());
    }
    Set<Place> returned = new HashSet<>();
    List<Effect> effects = new ArrayList<>();
    for (Hit hit : call.answer().hits()) {
      List<Place> sources = catalog.sources(caller, hit.record());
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
          Effect.requiring(place, use, readable(call, place, stored -> model.shows(hit, stored))));
    }
    if (call.type() == SEARCH) {
      return search(call, objection, effects, rest);
    }
    if (!model.isFull(call)) {
      rest.forEach(place -> effects.add(leftOut(call, place, stored -> true)));
    }
    return new CallEffects(effects, objection, null);
  }

  private CallEffects search(
      Call call, @Nullable String objection, List<Effect> effects, Set<Place> rest) {
    SearchRules rules = model.rules(call);
    if (rest.isEmpty() || !rules.demandsAny()) {
      return new CallEffects(effects, objection, null);
    }
    if (model.isExact(call)) {
      rest.forEach(place -> effects.add(leftOut(call, place, rules::demands)));
      return new CallEffects(effects, objection, null);
    }
    // A record has had several texts, and is given the benefit of the worst.
    Map<Place, Integer> ranks = new LinkedHashMap<>();
    for (Place place : rest) {
      if (catalog.texts(place).stream().anyMatch(rules::beatsCutoff)) {
        ranks.put(place, catalog.texts(place).stream().mapToInt(rules::rank).max().orElse(0));
      }
    }
    List<Place> better = List.copyOf(ranks.keySet());
    Function<Predicate<Effect>, List<Place>> missed =
        impossible ->
            rules.missed(
                better,
                place -> ranks.getOrDefault(place, 0),
                place -> impossible.test(leftOut(call, place, rules::demands)));
    return new CallEffects(effects, objection, new CallEffects.Recall(better.size(), missed));
  }

  private Effect leftOut(Call call, Place place, Predicate<StoredRecord> belongs) {
    return Effect.requiring(place, Use.NONE, readable(call, place, belongs).negate());
  }

  private Predicate<Content> readable(Call call, Place place, Predicate<StoredRecord> fits) {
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
    Predicate<Content> reason = held -> model.mayReject(type, !held.isEmpty());
    return CallEffects.of(
        List.of(
            new Effect(
                concerned(call),
                Map.of(),
                held -> held.stream().anyMatch(reason) ? List.of(held) : List.of())));
  }

  private boolean mayHaveTakenId(Call put, Call batch) {
    return !put.equals(batch)
        && !batch.before(put)
        && put.type().has(Trait.ADDS)
        && !Collections.disjoint(concerned(put), concerned(batch));
  }
}
