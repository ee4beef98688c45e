package dev.recallcheck.internal.check;

import dev.recallcheck.internal.check.Entry.Role;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.TimedState;
import dev.recallcheck.internal.model.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Searches for an order of one partition's entries that respects their times and that the model
 * accepts: depth first, never visiting the same entries-done and state twice.
 */
final class Linearizer {
  private static final int STEPS_PER_POINT = 100;
  private static final int BYTES_PER_POINT = 250;

  /** A point costs as much again for each so many places in it. */
  private static final int PLACES_PER_POINT = 16;

  /** An entry on many places, each with several outcomes, has exponentially many. */
  private static final int MOST_OUTCOMES = 256;

  private final List<Entry> entries;
  private final Lifetime lifetime;
  private final Map<Place, Integer> slots = new HashMap<>();
  private final IdentityHashMap<Entry, Integer> indexes = new IdentityHashMap<>();
  private final Map<Place, BitSet> users = new HashMap<>();
  private boolean droppedOutcomes;

  /** A point in the search; {@code found} is what the entry in question saw, once it is done. */
  private record Point(BitSet done, List<TimedState> state, List<TimedState> found) {}

  Linearizer(List<Entry> partition, Lifetime lifetime) {
    this.entries = partition.stream().sorted(Comparator.comparingLong(Entry::start)).toList();
    this.lifetime = lifetime;
    for (Entry entry : entries) {
      for (Place place : entry.places()) {
        slots.putIfAbsent(place, slots.size());
        users.computeIfAbsent(place, key -> new BitSet()).set(indexes.size());
      }
      indexes.put(entry, indexes.size());
    }
  }

  Legality legality(Budget budget) {
    return search(null, budget, point -> true);
  }

  /**
   * What each place of an entry may hold when its turn comes, in the orders that are otherwise
   * legal.
   */
  Map<Place, Set<PlaceContent>> possibleAt(Entry asked, Moment when) {
    Map<Place, Set<PlaceContent>> possible = new LinkedHashMap<>();
    asked.places().forEach(place -> possible.put(place, new LinkedHashSet<>()));
    search(
        asked,
        // Listing states must visit every order, and only serves an explanation.
        Budget.slight(),
        point -> {
          possible.forEach(
              (place, held) ->
                  held.addAll(
                      lifetime.visible(point.found().get(slot(place)), asked.since(), when)));
          return false;
        });
    return possible;
  }

  private Legality search(@Nullable Entry asked, Budget budget, Predicate<Point> enough) {
    Deque<Point> stack = new ArrayDeque<>();
    Set<Point> visited = new HashSet<>();
    stack.push(
        new Point(new BitSet(), Collections.nCopies(slots.size(), TimedState.EMPTY), List.of()));
    budget.begin(entries.size() * (1 + slots.size() / PLACES_PER_POINT));
    long bytes = 0;
    while (!stack.isEmpty()) {
      Point point = stack.pop();
      if (bytes > Budget.BYTES) {
        if (!stack.isEmpty()) {
          return Legality.UNDECIDED;
        }
        // There is no way back, so what was visited is only worth time.
        visited.clear();
        bytes = 0;
      }
      int known = visited.size();
      boolean complete = point.done().nextClearBit(0) >= entries.size();
      if (complete && enough.test(point)) {
        return Legality.LEGAL;
      }
      List<Point> next = complete ? List.of() : successors(point, asked);
      next.stream().filter(visited::add).forEach(stack::push);
      int added = visited.size() - known;
      int size = entries.size() / Long.SIZE + point.state().get(0).content().size();
      bytes += added * (BYTES_PER_POINT + (long) Long.BYTES * (size + slots.size()));
      // A point that was visited before has had its places copied and compared too.
      long forPlaces = (long) next.size() * (slots.size() / PLACES_PER_POINT);
      long steps = STEPS_PER_POINT * (added + forPlaces) + (long) added * size;
      if (!budget.spend(steps) && !stack.isEmpty()) {
        return Legality.UNDECIDED;
      }
    }
    return droppedOutcomes ? Legality.UNDECIDED : Legality.ILLEGAL;
  }

  /** The likeliest comes last, so that it is on top of the stack. */
  private List<Point> successors(Point point, @Nullable Entry asked) {
    List<Point> next = new ArrayList<>();
    for (int index : worthTrying(point.done())) {
      Entry entry = entries.get(index);
      BitSet done = (BitSet) point.done().clone();
      done.set(index);
      if (asked != null && index == index(asked)) {
        next.add(new Point(done, point.state(), point.state()));
        continue;
      }
      List<List<TimedState>> states = apply(entry, point.state());
      if (entry.role() == Role.OBSERVES && !states.isEmpty()) {
        // It leaves no trace, so no order is lost by taking it at once.
        return List.of(new Point(done, point.state(), point.found()));
      }
      if (entry.role() == Role.OPTIONAL) {
        next.add(new Point(done, point.state(), point.found()));
      }
      states.forEach(state -> next.add(new Point(done, state, point.found())));
    }
    return next;
  }

  /**
   * The ready entries of the smallest group. Whichever of a group comes first in a legal order
   * shares no place with those before it, and so may as well come first of all.
   */
  private List<Integer> worthTrying(BitSet done) {
    List<Integer> ready = ready(done);
    if (slots.size() == 1 || ready.size() < 2) {
      return ready;
    }
    long latestStart = ready.stream().mapToLong(i -> entries.get(i).start()).max().orElseThrow();
    List<Integer> fewest = ready;
    BitSet tried = new BitSet();
    for (int first : ready) {
      if (fewest.size() > 1 && !tried.get(first)) {
        BitSet group = new BitSet();
        if (gather(first, group, done, latestStart)) {
          List<Integer> few = ready.stream().filter(group::get).toList();
          fewest = few.size() < fewest.size() ? few : fewest;
        }
        tried.or(group);
      }
    }
    return fewest;
  }

  /**
   * Fills a group with an entry, those that it waits for, those that could use one of its places
   * before it, and so on.
   *
   * @return false if one of them has not begun, and so may wait for an entry outside the group
   */
  private boolean gather(int first, BitSet group, BitSet done, long latestStart) {
    Deque<Integer> open = new ArrayDeque<>(List.of(first));
    group.set(first);
    while (!open.isEmpty()) {
      Entry entry = entries.get(open.pop());
      if (entry.start() > latestStart) {
        return false;
      }
      BitSet rivals = new BitSet();
      entry.places().forEach(place -> rivals.or(Objects.requireNonNull(users.get(place))));
      entry.after().forEach(earlier -> rivals.set(index(earlier)));
      rivals.andNot(done);
      rivals.andNot(group);
      for (int i = rivals.nextSetBit(0);
          i >= 0 && entries.get(i).start() <= entry.end();
          i = rivals.nextSetBit(i + 1)) {
        group.set(i);
        open.push(i);
      }
    }
    return true;
  }

  /** The entries that may come next, the one that ends first last. */
  private List<Integer> ready(BitSet done) {
    List<Integer> ready = new ArrayList<>();
    long firstEnd = Long.MAX_VALUE;
    for (int i = done.nextClearBit(0);
        i < entries.size() && entries.get(i).start() <= firstEnd;
        i = done.nextClearBit(i + 1)) {
      Entry entry = entries.get(i);
      firstEnd = Math.min(firstEnd, entry.end());
      if (entry.after().isEmpty() || entry.after().stream().allMatch(e -> done.get(index(e)))) {
        ready.add(i);
      }
    }
    ready.sort(Comparator.<Integer>comparingLong(i -> entries.get(i).end()).reversed());
    return ready;
  }

  /** The states of all places that may follow an entry; none if it is impossible. */
  private List<List<TimedState>> apply(Entry entry, List<TimedState> before) {
    List<List<TimedState>> states = List.of(before);
    boolean copied = false;
    for (Effect effect : entry.effects()) {
      List<List<TimedState>> next = new ArrayList<>();
      for (List<TimedState> state : states) {
        List<List<TimedState>> outcomes = outcomes(entry, effect, state);
        if (entry.role() == Role.OBSERVES && !outcomes.isEmpty()) {
          next.add(state);
          continue;
        }
        for (int at = 0; at < outcomes.size(); at++) {
          List<TimedState> outcome = outcomes.get(at);
          // A copy for each effect would make a call on many places quadratic.
          boolean spare = copied && at == outcomes.size() - 1;
          List<TimedState> changed = spare ? state : new ArrayList<>(state);
          for (int i = 0; i < outcome.size(); i++) {
            changed.set(slot(effect.places().get(i)), outcome.get(i));
          }
          next.add(changed);
        }
      }
      states = entry.effects().size() > 1 ? limited(next) : next;
      copied = true;
    }
    return states;
  }

  /** The states of an effect's own places that may follow it. */
  private List<List<TimedState>> outcomes(Entry entry, Effect effect, List<TimedState> state) {
    List<Place> places = effect.places();
    IntFunction<TimedState> old = i -> state.get(slot(places.get(i)));
    Call call = entry.call();
    if (call == null) {
      return combinations(places, i -> lifetime.afterLoss(old.apply(i)));
    }
    List<List<TimedState>> outcomes = new ArrayList<>(2);
    for (List<PlaceContent> found :
        combinations(places, i -> lifetime.visible(old.apply(i), entry.since(), call.end()))) {
      for (List<PlaceContent> left : effect.next().apply(found)) {
        IntFunction<Use> use = i -> effect.uses().getOrDefault(places.get(i), Use.NONE);
        outcomes.addAll(
            combinations(
                places,
                i -> lifetime.after(old.apply(i), found.get(i), left.get(i), use.apply(i), call)));
      }
    }
    // Hashing a long list of messages is most of the cost of a step.
    return outcomes.size() < 2 ? outcomes : outcomes.stream().distinct().toList();
  }

  /** Each way to take one choice for each place. Each step comes here, so it uses no stream. */
  private <T> List<List<T>> combinations(List<Place> places, IntFunction<List<T>> choices) {
    List<List<T>> all = new ArrayList<>(2);
    for (T choice : choices.apply(0)) {
      all.add(List.of(choice));
    }
    for (int i = 1; i < places.size(); i++) {
      List<List<T>> longer = new ArrayList<>();
      for (List<T> begun : all) {
        for (T choice : choices.apply(i)) {
          List<T> combination = new ArrayList<>(begun);
          combination.add(choice);
          longer.add(combination);
        }
      }
      all = limited(longer);
    }
    return all;
  }

  private <T> List<T> limited(List<T> outcomes) {
    droppedOutcomes |= outcomes.size() > MOST_OUTCOMES;
    return outcomes.subList(0, Math.min(outcomes.size(), MOST_OUTCOMES));
  }

  private int slot(Place place) {
    return Objects.requireNonNull(slots.get(place));
  }

  private int index(Entry entry) {
    return Objects.requireNonNull(indexes.get(entry));
  }
}
