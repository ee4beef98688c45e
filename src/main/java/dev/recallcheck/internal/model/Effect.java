package dev.recallcheck.internal.model;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a call, given its outcome, says about one place.
 *
 * @param next the contents that may follow a given one; none if the outcome is impossible there
 */
public record Effect(Place place, Touch touch, Function<Content, List<Content>> next) {

  /** How the effect bears on a time to live. */
  public enum Touch {
    READ,
    /** A read that layers may or may not count as use, such as being listed. */
    GLANCE,
    WRITE,
    /** A write that layers may or may not count as use, such as a pop. */
    TRIM,
    /** A write that may also count as creating the place anew. */
    OVERWRITE,
    /** No use at all, such as being left out of a result. */
    NONE
  }

  /** An effect that changes nothing, and is possible only on some contents. */
  public static Effect requiring(Place place, Touch touch, Predicate<Content> possible) {
    return new Effect(
        place, touch, content -> possible.test(content) ? List.of(content) : List.of());
  }
}
