package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The search that serves every memory and every contract: the legality of a history, and the
 * evidence against a call of an illegal one.
 */
public final class GeneralSearch {
  private final Timeline timeline;
  private final Partitions partitions;

  GeneralSearch(Timeline timeline) {
    this.timeline = timeline;
    this.partitions = new Partitions(timeline.entries);
  }

  Legality legality(Budget budget) {
    if (!timeline.fits()) {
      return Legality.UNDECIDED;
    }
    if (timeline.calls.stream().anyMatch(call -> objection(call).isPresent())) {
      return Legality.ILLEGAL;
    }
    Legality result = Legality.LEGAL;
    for (List<Entry> partition : partitions.all()) {
      Legality legality = legality(partition, budget);
      if (legality == Legality.ILLEGAL) {
        return legality;
      }
      result = legality == Legality.UNDECIDED ? legality : result;
    }
    Set<Place> exact = exactlyRead(budget.forShortcuts());
    for (Call call : timeline.calls) {
      Missed missed = missed(call, exact, budget);
      if (!missed.surely().isEmpty()) {
        return Legality.ILLEGAL;
      }
      result = missed.perhaps() ? Legality.UNDECIDED : result;
    }
    return result;
  }

  /**
   * The partitions of which no approximate read has missed anything, by their roots. One search
   * tells that for all reads, where one for each would make a long history quadratic.
   */
  private Set<Place> exactlyRead(Budget budget) {
    Map<Place, List<Entry>> asExact = new LinkedHashMap<>();
    for (Call call : timeline.calls) {
      for (Effect effect : recall(call).map(CallEffects.Recall::candidates).orElse(List.of())) {
        asExact
            .computeIfAbsent(root(effect), root -> new ArrayList<>(partitions.of(root)))
            .add(timeline.observation(call, List.of(effect)));
      }
    }
    asExact.values().removeIf(entries -> legality(entries, budget) != Legality.LEGAL);
    return asExact.keySet();
  }

  private Optional<CallEffects.Recall> recall(Call call) {
    return timeline.effects(call).map(CallEffects::recall);
  }

  /** Why the call is wrong whatever the state, if it is. */
  public Optional<String> objection(Call call) {
    if (call.threwOrHung()) {
      return Optional.of("an answer");
    }
    return timeline.effects(call).map(CallEffects::objection);
  }

  /** The best items that an approximate read surely missed, if they are too many. */
  public List<Place> missed(Call call) {
    return missed(call, Set.of(), Budget.full()).surely();
  }

  /** What a read missed, and whether it may have missed too much where a search gave up. */
  private record Missed(List<Place> surely, boolean perhaps) {}

  private Missed missed(Call call, Set<Place> exact, Budget budget) {
    CallEffects.Recall recall = recall(call).orElse(null);
    if (recall == null) {
      return new Missed(List.of(), false);
    }
    // Atomic calls join thousands of places, and a search for each would take minutes.
    Map<Place, List<Effect>> joined =
        recall.candidates().stream().collect(Collectors.groupingBy(this::root));
    Map<List<Effect>, Legality> known = new HashMap<>();
    Function<List<Effect>, Legality> together =
        some -> known.computeIfAbsent(some, key -> legality(call, some, budget));
    Function<Effect, Legality> alone =
        effect ->
            exact.contains(root(effect))
                ? Legality.LEGAL
                : alone(effect, Objects.requireNonNull(joined.get(root(effect))), together);
    List<Place> surely = recall.missed().apply(effect -> alone.apply(effect) == Legality.ILLEGAL);
    return new Missed(
        surely,
        known.containsValue(Legality.UNDECIDED)
            && !recall.missed().apply(effect -> alone.apply(effect) != Legality.LEGAL).isEmpty());
  }

  /**
   * An effect is possible if it is so together with others, so the halves that hold it are asked.
   */
  private static Legality alone(
      Effect effect, List<Effect> among, Function<List<Effect>, Legality> together) {
    Legality legality = together.apply(among);
    int middle = among.size() / 2;
    if (legality != Legality.ILLEGAL || middle == 0) {
      return legality;
    }
    return alone(
        effect,
        among.indexOf(effect) < middle
            ? among.subList(0, middle)
            : among.subList(middle, among.size()),
        together);
  }

  private Place root(Effect effect) {
    return partitions.root(effect.places().get(0));
  }

  private Legality legality(Call read, List<Effect> effects, Budget budget) {
    List<Entry> entries = new ArrayList<>(partitions.of(effects.get(0).places().get(0)));
    entries.add(timeline.observation(read, effects));
    return legality(entries, budget);
  }

  /** For each place on which the call cannot be explained, what the place may have held. */
  public Map<Place, Set<PlaceContent>> conflicts(Call call) {
    Map<Place, Set<PlaceContent>> conflicts = new LinkedHashMap<>();
    Budget budget = Budget.full();
    for (List<Entry> partition : partitions.all()) {
      List<Entry> own = partition.stream().filter(e -> call.equals(e.call())).toList();
      if (own.isEmpty()) {
        continue;
      }
      // Where items have no ids the call has just one partition, whose search is costly unpruned.
      if (call.type().memory().identifiesItems() && legality(partition, budget) == Legality.LEGAL) {
        continue;
      }
      Entry asked = call.type().writes() ? own.get(0) : joined(call, own);
      List<Entry> entries = new ArrayList<>(partition);
      if (!call.type().writes()) {
        entries.removeIf(e -> call.equals(e.call()));
        entries.add(asked);
      }
      Map<Place, Set<PlaceContent>> possible =
          Linearizer.possibleAt(asked, call.end(), entries, timeline.lifetime);
      List<Place> impossible =
          asked.effects().stream()
              .filter(effect -> effect.places().size() == 1 && fitsNone(effect, possible))
              .map(effect -> effect.places().get(0))
              .toList();
      // If each place alone is possible, it is their combination that is not.
      if (!impossible.isEmpty()) {
        possible.keySet().retainAll(impossible);
      }
      conflicts.putAll(possible);
    }
    return conflicts;
  }

  /**
   * All that a read saw in one partition, since a wrong part would leave no state to show for
   * another.
   */
  private Entry joined(Call read, List<Entry> parts) {
    Entry first = parts.get(0);
    List<Effect> effects = parts.stream().flatMap(part -> part.effects().stream()).toList();
    List<Entry> after =
        parts.stream()
            .flatMap(part -> part.after().stream())
            .filter(earlier -> !read.equals(earlier.call()))
            .toList();
    return new Entry(
        read,
        effects,
        first.role(),
        timeline.earliest(read).order(),
        first.end(),
        first.since(),
        after);
  }

  private static boolean fitsNone(Effect effect, Map<Place, Set<PlaceContent>> possible) {
    return possible.getOrDefault(effect.places().get(0), Set.of()).stream()
        .allMatch(held -> effect.next().apply(List.of(held)).isEmpty());
  }

  /** What each place may hold just after the last moment of the history. */
  Map<Place, Set<PlaceContent>> statesAfter(Moment last) {
    long next = last.order() + 1;
    Map<Place, Set<PlaceContent>> possible = new LinkedHashMap<>();
    for (List<Entry> partition : partitions.all()) {
      List<Effect> looks = Timeline.untouched(partition);
      Entry look = new Entry(null, looks, Entry.Role.OBSERVES, next, next, last.clock(), List.of());
      List<Entry> entries = new ArrayList<>(partition);
      entries.add(look);
      possible.putAll(Linearizer.possibleAt(look, last, entries, timeline.lifetime));
    }
    return possible;
  }

  private Legality legality(List<Entry> entries, Budget budget) {
    return Linearizer.legality(entries, timeline.lifetime, budget);
  }
}
