package dev.recallcheck.internal.check;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entries that a search has done, numbered in the order of their starts. Nearly all up to some
 * number are done, so it holds only the exceptions, and its size does not grow with the history.
 */
final class DoneEntries {
  static final DoneEntries NONE = new DoneEntries(0, new int[0]);

  /** None from this one on is done. */
  private final int reached;

  /** Those before it that are still to come, in order. */
  private final int[] passedOver;

  private DoneEntries(int reached, int[] passedOver) {
    this.reached = reached;
    this.passedOver = passedOver;
  }

  int count() {
    return reached - passedOver.length;
  }

  int exceptions() {
    return passedOver.length;
  }

  boolean has(int entry) {
    return entry < reached && Arrays.binarySearch(passedOver, entry) < 0;
  }

  /** The first entry from this one on that is still to come. */
  int nextToCome(int from) {
    int at = Arrays.binarySearch(passedOver, from);
    at = at < 0 ? -at - 1 : at;
    return at < passedOver.length ? passedOver[at] : Math.max(from, reached);
  }

  /** The same with one more, which must be still to come. */
  DoneEntries with(int entry) {
    if (entry < reached) {
      int at = Arrays.binarySearch(passedOver, entry);
      int[] fewer = Arrays.copyOf(passedOver, passedOver.length - 1);
      System.arraycopy(passedOver, at + 1, fewer, at, fewer.length - at);
      return new DoneEntries(reached, fewer);
    }
    int[] more = Arrays.copyOf(passedOver, passedOver.length + entry - reached);
    for (int at = passedOver.length; at < more.length; at++) {
      more[at] = reached + at - passedOver.length;
    }
    return new DoneEntries(entry + 1, more);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DoneEntries that
        && reached == that.reached
        && Arrays.equals(passedOver, that.passedOver);
  }

  @Override
  public int hashCode() {
    return reached * 0x9e3779b1 + Arrays.hashCode(passedOver);
  }
}
