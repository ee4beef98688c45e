package dev.recallcheck.internal.check;

import java.util.function.IntPredicate;

/** Finds where a test begins to pass. */
public final class Bisection {
  private Bisection() {}

  /** The first number from {@code from} on that passes. {@code to} is taken to pass, untested. */
  public static int first(int from, int to, IntPredicate passes) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (passes.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return high;
  }

  /** The same from 0 on, in fewer tests if the answer is small. */
  static int firstNearZero(int to, IntPredicate passes) {
    int low = 0;
    int high = 0;
    while (high < to && !passes.test(high)) {
      low = high + 1;
      high = Math.min(to, 2 * high + 1);
    }
    return first(low, high, passes);
  }
}
