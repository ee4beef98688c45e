package dev.recallcheck.internal.model;

import java.util.Set;

/**
 * The state of one place.
 *
 * @param touched the clock when its time to live last began; 0 if nothing expires
 * @param keptUntil the {@link Moment#elapsed} time before which it cannot have expired
 * @param earlier the states that a server without durability may fall back to
 */
public record Cell(Content content, long touched, long keptUntil, Set<Cell> earlier) {
  public static final Cell EMPTY = new Cell(Content.EMPTY, 0, 0, Set.of());

  Cell withEarlier(Set<Cell> states) {
    return new Cell(content, touched, keptUntil, states);
  }
}
