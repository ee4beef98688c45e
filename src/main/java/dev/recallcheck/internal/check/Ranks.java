package dev.recallcheck.internal.check;

/** Sorts by long keys without boxing, in linear time where they are nearly in order. */
final class Ranks {
  private Ranks() {}

  /** The indexes of the first so many keys, lowest key first. Equal keys keep their order. */
  static int[] of(long[] keys, int count) {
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
