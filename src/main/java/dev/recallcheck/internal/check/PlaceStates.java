package dev.recallcheck.internal.check;

import dev.recallcheck.internal.check.Entry.Role;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.TimedState;
import dev.recallcheck.internal.model.Use;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/** The state of a partition, as a list with a slot for each place, and what entries do to it. */
final class PlaceStates {
  /** An entry on many places, each with several outcomes, has exponentially many. */
  private static final int MOST_OUTCOMES = 256;

  private final Lifetime lifetime;
  private final Map<Place, Integer> slots = new HashMap<>();
  private boolean droppedOutcomes;

  PlaceStates(List<Entry> entries, Lifetime lifetime) {
    this.lifetime = lifetime;
    for (Entry entry : entries) {
      entry.places().forEach(place -> slots.putIfAbsent(place, slots.size()));
    }
  }

  int places() {
    return slots.size();
  }

  List<TimedState> empty() {
    return Collections.nCopies(slots.size(), TimedState.EMPTY);
  }

  /** Whether some entry had too many outcomes to list, so that a search proves nothing illegal. */
  boolean droppedOutcomes() {
    return droppedOutcomes;
  }

  /** The states of all places that may follow an entry; none if it is impossible. */
  List<List<TimedState>> after(Entry entry, List<TimedState> before) {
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

  int slot(Place place) {
    return Objects.requireNonNull(slots.get(place));
  }
}
