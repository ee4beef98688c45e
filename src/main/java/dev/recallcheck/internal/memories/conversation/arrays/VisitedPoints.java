package dev.recallcheck.internal.memories.conversation.arrays;

import dev.recallcheck.internal.check.Budget;

/**
 * The points that a search has been at, each as a hash of 128 bits and the set of open calls that
 * it has used up. Once its memory is spent it takes no more, which costs the search only time.
 */
final class VisitedPoints {
  private static final int WORDS = 3;

  private long[] table = new long[64 * WORDS];
  private int slots = 64;
  private int size;

  /** The steps taken so far, which the search charges to its budget. */
  long work;

  /** False if the search was at this point before, with no open call used that is unused now. */
  boolean add(long high, long low, long used) {
    long marked = high | 1;
    int slot = (int) (high >>> 33) & (slots - 1);
    for (; table[slot * WORDS] != 0; slot = (slot + 1) & (slots - 1), work++) {
      int at = slot * WORDS;
      if (table[at] == marked && table[at + 1] == low && (table[at + 2] & ~used) == 0) {
        return false;
      }
    }
    if (size * 2 < slots) {
      table[slot * WORDS] = marked;
      table[slot * WORDS + 1] = low;
      table[slot * WORDS + 2] = used;
      if (++size * 2 == slots && 4L * table.length * Long.BYTES <= Budget.BYTES) {
        grow();
      }
    }
    return true;
  }

  private void grow() {
    long[] old = table;
    slots *= 2;
    table = new long[slots * WORDS];
    for (int at = 0; at < old.length; at += WORDS) {
      if (old[at] != 0) {
        int slot = (int) (old[at] >>> 33) & (slots - 1);
        for (; table[slot * WORDS] != 0; work++) {
          slot = (slot + 1) & (slots - 1);
        }
        System.arraycopy(old, at, table, slot * WORDS, WORDS);
      }
    }
  }
}
