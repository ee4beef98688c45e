package dev.recallcheck.internal.memories.conversation.arrays;

import dev.recallcheck.internal.model.Call;
import java.util.List;

/** Sorts by long keys without boxing, in linear time where they are nearly in order. */
public final class IndexSort {
  private IndexSort() {}

  /** The indexes of calls in the order of their starts. */
  public static int[] byStart(List<Call> calls) {
    long[] starts = new long[calls.size()];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = calls.get(i).start().order();
    }
    return of(starts, starts.length);
  }

  /** The indexes of the first so many keys, lowest key first. Equal keys keep their order. */
  public static int[] of(long[] keys, int count) {
    int[] order = new int[count];
    for (int i = 0; i < count; i++) {
      order[i] = i;
    }
    sort(keys, order, new int[count], 0, count);
    return order;
  }

  private static void sort(long[] keys, int[] order, int[] spare, int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sort(keys, order, spare, from, middle);
    sort(keys, order, spare, middle, to);
    int left = middle;
    while (left > from && keys[order[left - 1]] > keys[order[middle]]) {
      left--;
    }
    System.arraycopy(order, left, spare, left, middle - left);
    int right = middle;
    for (int out = left; left < middle; out++) {
      boolean takeRight = right < to && keys[order[right]] < keys[spare[left]];
      order[out] = takeRight ? order[right++] : spare[left++];
    }
  }
}
