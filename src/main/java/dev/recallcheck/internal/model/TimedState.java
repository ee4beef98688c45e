package dev.recallcheck.internal.model;

import java.util.Set;

/**
 * What one place holds, with what decides when it expires and what it can fall back to.
 *
 * @param touched the clock when its time to live last began; 0 if nothing expires
 * @param keptUntil the {@link Moment#elapsed} time before which it cannot have expired
 * @param earlier the states that a server without durability may fall back to
 */
public record TimedState(
    PlaceContent content, long touched, long keptUntil, Set<TimedState> earlier) {
  public static final TimedState EMPTY = new TimedState(PlaceContent.EMPTY, 0, 0, Set.of());

  TimedState withEarlier(Set<TimedState> states) {
    return new TimedState(content, touched, keptUntil, states);
  }
}
