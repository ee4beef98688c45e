package dev.recallcheck.internal.memories.conversation.arrays;

import dev.recallcheck.internal.check.Bisection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Puts blocks of calls in order, where all that one needs of another is an empty conversation. A
 * block comes before another if its first end is before the other's last start.
 *
 * <p>Of the blocks that may come next, this takes the first type below that the conversation
 * allows, and of that type the one that ends first. No order is lost by that: taking a block only
 * lets more blocks come next; whatever a later type does next, it can still do after an earlier
 * one; and two blocks of one type can trade places if the one that ends first moves forward.
 */
final class BlockOrder {
  /** A read of nothing. */
  static final int FINDS_EMPTY = 0;

  /** A chain that begins the conversation with an append. */
  static final int FILLS_EMPTY = 1;

  /** Any other chain. */
  static final int FILLS = 2;

  /** A clear. */
  static final int EMPTIES = 3;

  private final int[] type;
  private final long[] lastStart;
  private final long[] firstEnd;
  private final boolean[] optional;
  private int size;

  BlockOrder(int most) {
    type = new int[most];
    lastStart = new long[most];
    firstEnd = new long[most];
    optional = new boolean[most];
  }

  void add(int blockType, long start, long end, boolean mayNotHappen) {
    type[size] = blockType;
    lastStart[size] = start;
    firstEnd[size] = end;
    optional[size++] = mayNotHappen;
  }

  boolean haveOrder() {
    int[] byEnd = withoutBuriedClears(IndexSort.of(firstEnd, size));
    int count = byEnd.length;
    // From here on a block goes by its rank in the order of ends.
    long[] starts = new long[count];
    for (int i = 0; i < count; i++) {
      starts[i] = lastStart[byEnd[i]];
    }
    int[] byStart = IndexSort.of(starts, count);
    List<PriorityQueue<Integer>> ready = new ArrayList<>();
    for (int i = 0; i <= EMPTIES; i++) {
      ready.add(new PriorityQueue<>());
    }
    boolean[] offered = new boolean[count];
    boolean[] done = new boolean[count + 1];
    boolean empty = true;
    for (int first = 0, second = 0, started = 0; first < count; ) {
      while (second <= first || done[second]) {
        second++;
      }
      for (; started < count && starts[byStart[started]] <= firstEnd[byEnd[first]]; started++) {
        offer(byStart[started], byEnd, offered, ready);
      }
      // A block does not wait for its own first end.
      if (second == count || starts[first] <= firstEnd[byEnd[second]]) {
        offer(first, byEnd, offered, ready);
      }
      int next = empty ? FINDS_EMPTY : FILLS;
      while (ready.get(next).isEmpty()) {
        if (++next > EMPTIES) {
          return false;
        }
      }
      done[ready.get(next).remove()] = true;
      empty = next == FINDS_EMPTY || next == EMPTIES;
      while (done[first]) {
        first++;
      }
    }
    return true;
  }

  private void offer(int rank, int[] byEnd, boolean[] offered, List<PriorityQueue<Integer>> ready) {
    if (!offered[rank]) {
      offered[rank] = true;
      ready.get(type[byEnd[rank]]).add(rank);
    }
  }

  /**
   * No block needs a full conversation, so a clear with an unknown outcome may as well have
   * happened, unless all of its time lies inside a chain.
   */
  private int[] withoutBuriedClears(int[] byEnd) {
    long[] latestStart = new long[size + 1];
    latestStart[0] = Long.MIN_VALUE;
    int[] kept = new int[size];
    int count = 0;
    for (int i = 0; i < size; i++) {
      int block = byEnd[i];
      latestStart[i + 1] = Math.max(latestStart[i], lastStart[block]);
      if (!optional[block] || latestStart[endedBefore(block, byEnd, i)] <= firstEnd[block]) {
        kept[count++] = block;
      }
    }
    return Arrays.copyOf(kept, count);
  }

  /** How many blocks have an end before this one's start. */
  private int endedBefore(int block, int[] byEnd, int most) {
    return Bisection.first(0, most, i -> firstEnd[byEnd[i]] >= lastStart[block]);
  }
}
