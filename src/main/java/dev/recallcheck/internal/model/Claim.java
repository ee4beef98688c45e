package dev.recallcheck.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a call says about the state.
 *
 * @param effects they happen at one instant if the contract makes the call atomic; otherwise each
 *     at its own instant, in order where they share a place
 * @param objection why the outcome is wrong in every state, if it is
 * @param omissions what an approximate search left out, which only the recall floor limits
 */
public record Claim(List<Effect> effects, @Nullable String objection, List<Omission> omissions) {

  public static Claim of(List<Effect> effects) {
    return new Claim(effects, null, List.of());
  }

  public static Claim impossible(String objection) {
    return new Claim(List.of(), objection, List.of());
  }

  /**
   * A record that an approximate search did not return.
   *
   * @param effect what an exact search would say by leaving it out
   * @param outrankedBy how many of the returned records may be at least as good
   */
  public record Omission(Effect effect, int outrankedBy) {}
}
