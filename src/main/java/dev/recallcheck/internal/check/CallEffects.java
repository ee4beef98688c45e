package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Place;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a call says about the state.
 *
 * @param effects they happen at one instant if the contract makes the call atomic; otherwise each
 *     at its own instant, in order where they share a place
 * @param objection why the outcome is wrong in every state, if it is
 * @param recall the rule for what an approximate read may leave out; null for other calls
 */
public record CallEffects(
    List<Effect> effects, @Nullable String objection, @Nullable Recall recall) {
  /**
   * How much an approximate read must find.
   *
   * @param candidates for each place that it may have missed, the effect of rightly leaving it out
   * @param missed given a test of whether no order lets the read have one of those, the places that
   *     it surely missed, if they are too many
   */
  public record Recall(List<Effect> candidates, Function<Predicate<Effect>, List<Place>> missed) {}

  public static CallEffects of(List<Effect> effects) {
    return new CallEffects(effects, null, null);
  }

  public static CallEffects impossible(String objection) {
    return new CallEffects(List.of(), objection, null);
  }
}
