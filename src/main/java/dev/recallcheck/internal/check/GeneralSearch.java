package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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
    Set<Place> exact = exactlyRead(budget);
    return timeline.calls.stream().anyMatch(call -> !missed(call, exact, budget).isEmpty())
        ? Legality.ILLEGAL
        : result;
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
    if (call.outcome() instanceof Outcome.Threw || call.outcome() instanceof Outcome.Hung) {
      return Optional.of("an answer");
    }
    return timeline.effects(call).map(CallEffects::objection);
  }

  /** The best items that an approximate read surely missed, if they are too many. */
  public List<Place> missed(Call call) {
    return missed(call, Set.of(), Budget.full());
  }

  private List<Place> missed(Call call, Set<Place> exact, Budget budget) {
    CallEffects.Recall recall = recall(call).orElse(null);
    if (recall == null) {
      return List.of();
    }
    // Atomic calls join thousands of places, and a search for each would take minutes.
    Map<Place, List<Effect>> joined =
        recall.candidates().stream().collect(Collectors.groupingBy(this::root));
    Map<List<Effect>, Boolean> known = new HashMap<>();
    Predicate<List<Effect>> impossible =
        some -> known.computeIfAbsent(some, key -> isImpossible(call, some, budget));
    return recall
        .missed()
        .apply(
            effect ->
                !exact.contains(root(effect))
                    && failsAlone(
                        effect, Objects.requireNonNull(joined.get(root(effect))), impossible));
  }

  /**
   * An effect is possible if it is so together with others, so the halves that hold it are asked.
   */
  private static boolean failsAlone(
      Effect effect, List<Effect> among, Predicate<List<Effect>> impossible) {
    if (!impossible.test(among)) {
      return false;
    }
    int middle = among.size() / 2;
    return middle == 0
        || failsAlone(
            effect,
            among.indexOf(effect) < middle
                ? among.subList(0, middle)
                : among.subList(middle, among.size()),
            impossible);
  }

  private Place root(Effect effect) {
    return partitions.root(effect.places().get(0));
  }

  private boolean isImpossible(Call read, List<Effect> effects, Budget budget) {
    List<Entry> entries = new ArrayList<>(partitions.of(effects.get(0).places().get(0)));
    entries.add(timeline.observation(read, effects));
    return legality(entries, budget) == Legality.ILLEGAL;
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
        read, effects, first.role(), timeline.earliest(read), first.end(), first.since(), after);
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

  /** Splits entries into groups that share no place, and so are legal or not each on its own. */
  private static final class Partitions {
    private final Map<Place, Place> parents = new HashMap<>();
    private final Map<Place, List<Entry>> byRoot = new LinkedHashMap<>();

    Partitions(List<Entry> entries) {
      for (Entry entry : entries) {
        Place first = root(entry.places().get(0));
        for (Place place : entry.places()) {
          Place root = root(place);
          if (!root.equals(first)) {
            parents.put(root, first);
          }
        }
      }
      for (Entry entry : entries) {
        byRoot.computeIfAbsent(root(entry.places().get(0)), key -> new ArrayList<>()).add(entry);
      }
    }

    Collection<List<Entry>> all() {
      return byRoot.values();
    }

    List<Entry> of(Place place) {
      return byRoot.getOrDefault(root(place), List.of());
    }

    private Place root(Place place) {
      Place root = place;
      for (Place up = parents.get(root); up != null; up = parents.get(root)) {
        root = up;
      }
      return root;
    }
  }
}
