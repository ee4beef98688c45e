package dev.recallcheck.internal.model;

import java.util.List;
import java.util.Random;

/** The values of an arbitrary that a user has supplied. Thread-safe. */
public interface Samples<T> {
  /** A few that are the same on every seed, the simplest first, with those at its edges. */
  List<T> usual();

  T draw(Random random);

  /** Whether it has lately given this value. */
  boolean gave(T value);

  /** What the arbitrary shrinks a value to; nothing unless it {@link #gave} it. */
  List<T> simpler(T value);

  /** How far a value is from the simplest. */
  long weight(T value);
}
