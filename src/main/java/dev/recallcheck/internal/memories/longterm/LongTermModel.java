package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.SEARCH;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.UPDATE;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Claim;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Content.Stored;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Effect;
import dev.recallcheck.internal.model.Effect.Touch;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reference model of long-term memory. Each record is a place of its own, and a list or a
 * search says something about every record that its caller might read: what it holds, or why it is
 * left out.
 */
public final class LongTermModel implements Model {
  private static final int LONGEST_IDS = 100;

  private final Contract contract;
  private final Values values;
  private final Catalog catalog;

  /** Null if the embedder is unknown. */
  private final @Nullable Map<String, float[]> vectors;

  public LongTermModel(Contract contract, List<Call> calls, boolean anyEmbedder) {
    this.vectors = anyEmbedder ? null : new HashMap<>();
    this.contract = contract;
    this.values = new Values(contract.fields());
    this.catalog = new Catalog(contract, calls);
  }

  public Catalog catalog() {
    return catalog;
  }

  @Override
  public Claim claim(Call call) {
    Operation operation = call.operation();
    if (operation.type() == UPDATE) {
      return Claim.of(
          List.of(new Effect(named(call), Touch.WRITE, held -> update(operation, held))));
    }
    return switch ((RecordOperation) call.type()) {
      case PUT, PUT_ALL, SHARE -> puts(call);
      case DELETE -> Claim.of(List.of(delete(named(call))));
      case DELETE_ALL ->
          Claim.of(catalog.owned(operation.caller()).stream().map(LongTermModel::delete).toList());
      case GET -> get(call);
      default -> call.ok() ? scan(call) : unseenScan(call);
    };
  }

  @Override
  public Optional<Effect> refusal(Call call) {
    boolean rejectsRepeats = contract.get(RecordKeys.REPEATED_ID) == RecordKeys.RepeatedId.REJECT;
    return switch ((RecordOperation) call.type()) {
      case UPDATE, DELETE ->
          Optional.of(Effect.requiring(named(call), Touch.NONE, Content::isEmpty));
      // An id that the store did not choose may be malformed to it, however plain it looks.
      case GET ->
          Optional.of(Effect.requiring(named(call), Touch.NONE, Content::isEmpty))
              .filter(effect -> contract.storeChoosesIds());
      case PUT, SHARE ->
          Optional.of(Effect.requiring(named(call), Touch.NONE, held -> !held.isEmpty()))
              .filter(effect -> rejectsRepeats);
      default -> Optional.empty();
    };
  }

  private Place named(Call call) {
    return new Place(contract.scope(call.operation().caller()), call.operation().ids().get(0));
  }

  private static Effect delete(Place place) {
    return new Effect(place, Touch.WRITE, held -> List.of(Content.EMPTY));
  }

  private Claim puts(Call call) {
    if (call.answer() instanceof Answer.Ids answer) {
      List<String> given = call.operation().ids();
      if (answer.ids().size() != given.size()) {
        return Claim.impossible(Show.count(given.size(), "id"));
      }
      if (!contract.storeChoosesIds() && !answer.ids().equals(given)) {
        return Claim.impossible(Show.cut(names(given), LONGEST_IDS));
      }
    }
    boolean keepsOld =
        contract.get(RecordKeys.REPEATED_ID) == RecordKeys.RepeatedId.IGNORE
            || contract.get(RecordKeys.REPEATED_ID) == RecordKeys.RepeatedId.REJECT;
    Touch touch = keepsOld ? Touch.TRIM : Touch.OVERWRITE;
    return Claim.of(
        catalog.writes(call).stream()
            .map(
                write ->
                    write.guessed()
                        ? new Effect(write.place(), Touch.NONE, held -> guess(call, write, held))
                        : new Effect(write.place(), touch, held -> put(call, write.record(), held)))
            .toList());
  }

  private static String names(List<String> ids) {
    return ids.stream().map(Show::name).collect(Collectors.joining(", "));
  }

  private List<Content> guess(Call call, Catalog.Write write, Content held) {
    return Stream.concat(Stream.of(held), put(call, write.record(), held).stream()).toList();
  }

  private List<Content> put(Call call, MemoryRecord record, Content held) {
    List<String> readers = call.operation().readers();
    Map<String, @Nullable Object> given = values.stored(record.metadata());
    if (!(held instanceof Stored old)) {
      return List.of(new StoredRecord(record.text(), given, readers));
    }
    if (contract.storeChoosesIds()) {
      return List.of();
    }
    return switch (contract.get(RecordKeys.REPEATED_ID)) {
      case REPLACE -> overwritten(old, record.text(), given, readers);
      case MERGE ->
          overwritten(
              old, record.text(), values.merged(old.metadata(), record.metadata()), readers);
      case IGNORE -> List.of(held);
      case REJECT -> List.of();
    };
  }

  /** No contract says whether a plain put ends a record's sharing, so both are allowed. */
  private static List<Content> overwritten(
      Stored old, String text, Map<String, @Nullable Object> metadata, List<String> readers) {
    return Stream.of(readers, readers.isEmpty() ? old.readers() : readers)
        .distinct()
        .<Content>map(kept -> new StoredRecord(text, metadata, kept))
        .toList();
  }

  private List<Content> update(Operation update, Content held) {
    if (!(held instanceof Stored old)) {
      return List.of(held);
    }
    String text = update.find(Argument.TEXT).orElse(old.text());
    Map<String, @Nullable Object> given = update.find(Argument.METADATA).orElse(null);
    if (given == null) {
      return List.of(new StoredRecord(text, old.metadata(), old.readers()));
    }
    Content replaced = new StoredRecord(text, values.stored(given), old.readers());
    Content merged = new StoredRecord(text, values.merged(old.metadata(), given), old.readers());
    return switch (contract.get(RecordKeys.METADATA_UPDATE)) {
      case REPLACE -> List.of(replaced);
      case MERGE -> List.of(merged);
      case EITHER -> List.of(replaced, merged);
    };
  }

  private Claim get(Call call) {
    Place place = named(call);
    List<Hit> hits = call.answer().hits();
    if (!hits.isEmpty() && !hits.get(0).record().id().equals(place.id())) {
      return Claim.impossible("the record has another id than the one asked for");
    }
    Predicate<Content> fits =
        held -> !call.ok() || (hits.isEmpty() ? held.isEmpty() : holds(held, hits.get(0).record()));
    return Claim.of(List.of(Effect.requiring(place, Touch.READ, fits)));
  }

  /** Whether a returned record has the text and the metadata of this content. */
  public boolean holds(Content held, MemoryRecord record) {
    return held instanceof Stored stored
        && stored.text().equals(record.text())
        && stored.metadata().equals(values.stored(record.metadata()));
  }

  private boolean readable(Caller caller, Place place, Content held) {
    return held instanceof Stored stored
        && (place.scope().equals(contract.scope(caller))
            || stored.readers().contains(caller.user()));
  }

  /** A list or a search whose answer is unknown may still have counted as use. */
  private Claim unseenScan(Call call) {
    return Claim.of(
        catalog.readable(call.operation().caller()).stream()
            .map(place -> Effect.requiring(place, Touch.GLANCE, held -> true))
            .toList());
  }

  /** A list or a search: each record that it returned is there, and the others may be left out. */
  private Claim scan(Call call) {
    Caller caller = call.operation().caller();
    Set<Place> named = new HashSet<>();
    Set<Place> returned = new HashSet<>();
    List<Effect> effects = new ArrayList<>();
    for (Hit hit : call.answer().hits()) {
      List<Place> sources = catalog.sources(caller, hit.record());
      named.addAll(sources);
      if (sources.size() > 1) {
        // Nothing in the result says whose record it is, so it speaks for none of them.
        continue;
      }
      Place place = sources.get(0);
      if (!returned.add(place)) {
        return Claim.impossible("each record once");
      }
      effects.add(
          Effect.requiring(
              place,
              Touch.GLANCE,
              held -> readable(caller, place, held) && holds(held, hit.record())));
    }
    return call.type() == SEARCH
        ? search(call, call.operation().get(Argument.QUERY), named, effects)
        : list(call, named, effects);
  }

  private Claim list(Call call, Set<Place> named, List<Effect> effects) {
    Caller caller = call.operation().caller();
    int size = call.answer().hits().size();
    int cap =
        Objects.requireNonNullElse(
            contract.find(RecordKeys.LIST_CAP).orElse(null), Integer.MAX_VALUE);
    if (size < cap) {
      others(caller, named).forEach(place -> effects.add(leftOut(caller, place, stored -> true)));
    }
    return new Claim(
        effects, size > cap ? "at most " + Show.count(cap, "record") : null, List.of());
  }

  private Claim search(Call call, Query query, Set<Place> named, List<Effect> effects) {
    Caller caller = call.operation().caller();
    SearchRules ranking = new SearchRules(contract, query, call.answer().hits(), vectors);
    List<Claim.Omission> omissions = new ArrayList<>();
    List<Place> left = ranking.demandsAny() ? others(caller, named) : List.of();
    boolean exact = left.isEmpty() || catalog.given(call) <= contract.get(RecordKeys.EXACT_UP_TO);
    for (Place place : left) {
      Effect effect = leftOut(caller, place, ranking::demands);
      if (exact) {
        effects.add(effect);
      } else if (catalog.texts(place).stream().anyMatch(ranking::beatsCutoff)) {
        int outrankedBy = catalog.texts(place).stream().mapToInt(ranking::rank).max().orElse(0);
        omissions.add(new Claim.Omission(effect, outrankedBy));
      }
    }
    return new Claim(effects, ranking.objection(), omissions);
  }

  private List<Place> others(Caller caller, Set<Place> named) {
    return catalog.readable(caller).stream().filter(place -> !named.contains(place)).toList();
  }

  private Effect leftOut(Caller caller, Place place, Predicate<Stored> belongs) {
    return Effect.requiring(
        place, Touch.NONE, held -> !readable(caller, place, held) || !belongs.test((Stored) held));
  }
}
