package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Use;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a call, given its outcome, says about some places at one instant. It is nearly always one
 * place, which lets the search take the places apart.
 *
 * @param uses how it uses the places that it concerns; it may look at or change the others too
 * @param next the contents that may follow the given ones, in the order of the places; none if the
 *     outcome is impossible there
 * @param notBefore the order before which it cannot be possible, since nothing had written what it
 *     shows. It spares a search the states that a read which may lag cannot have seen
 */
public record Effect(
    List<Place> places,
    Map<Place, Use> uses,
    Function<List<PlaceContent>, List<List<PlaceContent>>> next,
    long notBefore) {

  public Effect(
      List<Place> places,
      Map<Place, Use> uses,
      Function<List<PlaceContent>, List<List<PlaceContent>>> next) {
    this(places, uses, next, Long.MIN_VALUE);
  }

  /** An effect that changes nothing, and is possible only on some contents. */
  public static Effect requiring(Place place, Use use, Predicate<PlaceContent> possible) {
    return new Effect(
        List.of(place),
        Map.of(place, use),
        held -> possible.test(held.get(0)) ? List.of(held) : List.of());
  }

  public Effect onlyFrom(long order) {
    return new Effect(places, uses, next, order);
  }

  /** The same use of the same places, which is possible on all contents and changes none. */
  Effect onlyUse() {
    return new Effect(places, uses, List::of);
  }
}
