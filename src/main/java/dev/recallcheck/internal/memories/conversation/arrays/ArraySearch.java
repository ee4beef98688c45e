package dev.recallcheck.internal.memories.conversation.arrays;

import dev.recallcheck.internal.check.Budget;
import dev.recallcheck.internal.check.Legality;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Searches for a legal order of the calls: depth first, and never twice from the same calls done
 * and the same state.
 *
 * <p>A call is <i>open</i> if its outcome is unknown and it has no end. It can wait for ever, so it
 * is taken only where it changes the state, never just before a replace, and only after its earlier
 * twins. A point is also hopeless if it failed with fewer open calls used up.
 */
final class ArraySearch {
  /** A choice is a call, the state after it, and how many calls come before it. */
  private static final int WORDS = 3;

  /** Looking a point up is mostly a cache miss. */
  private static final int STEPS_PER_POINT = 10;

  private static final int NO_TWIN = -1;

  private final CallArrays calls;
  private final ArrayModel model;
  private final VisitedPoints visited = new VisitedPoints();

  /** The calls to come, as a ring through {@code head}. */
  private final int[] next;

  private final int[] previous;
  private final int head;

  private final boolean[] done;
  private final boolean[] open;
  private final boolean[] spoils;

  /** By open call: the last one before it that does the same. */
  private final int[] twin;

  /** By call: what being done adds to {@code high}, {@code low} and {@code used}. */
  private final long[] highMark;

  private final long[] lowMark;
  private final long[] usedMark;

  private final int[] path;
  private int[] choices = new int[16 * WORDS];
  private int top;
  private int depth;
  private int due;
  private long high;
  private long low;
  private long used;

  ArraySearch(CallArrays calls, Neighbours neighbours) {
    this.calls = calls;
    model =
        calls.has(CallArrays.POP)
            ? new WholeStates(calls, neighbours)
            : new PrefixStates(calls, neighbours);
    head = calls.size;
    next = new int[head + 1];
    previous = new int[head + 1];
    done = new boolean[head];
    open = new boolean[head];
    spoils = new boolean[head];
    twin = new int[head];
    highMark = new long[head];
    lowMark = new long[head];
    usedMark = new long[head];
    path = new int[head];
    Map<String, Integer> lastOpen = new HashMap<>();
    int last = head;
    long bit = 1;
    for (int call = 0; call < head; call++) {
      spoils[call] = model.onlySpoils(call);
      if (spoils[call] && calls.optional[call]) {
        continue;
      }
      next[last] = call;
      previous[call] = last;
      last = call;
      open[call] = calls.optional[call] && calls.end[call] == Long.MAX_VALUE;
      due += open[call] ? 0 : 1;
      Integer same = open[call] ? lastOpen.put(signature(call), call) : null;
      twin[call] = same == null ? NO_TWIN : same;
      if (open[call] && bit != 0) {
        usedMark[call] = bit;
        bit <<= 1;
      } else {
        highMark[call] = mix(2L * call + 1);
        lowMark[call] = mix(2L * call + 2);
      }
    }
    next[last] = head;
    previous[head] = last;
  }

  private String signature(int call) {
    StringBuilder text = new StringBuilder().append(calls.type[call]);
    for (int i = calls.writeFrom[call]; i < calls.writeFrom[call + 1]; i++) {
      text.append('w').append(calls.written[i]);
    }
    for (int i = 0; i < calls.seenLength[call]; i++) {
      text.append('s').append(calls.seen.cells[calls.seenFrom[call] + i]);
    }
    return text.toString();
  }

  /** The finish of SplitMix64. */
  private static long mix(long value) {
    long bits = value * 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }

  Legality search(Budget budget) {
    budget.begin(calls.size);
    int state = model.empty();
    boolean afterOpen = false;
    long charged = 0;
    while (due > 0) {
      if (model.trie.isFull() || top > Budget.BYTES / 32) {
        return Legality.UNDECIDED;
      }
      int steps = STEPS_PER_POINT;
      if (visited.add(high ^ mix(~state), low, used)) {
        steps += offerChoices(state, afterOpen);
      }
      if (top == 0) {
        return Legality.ILLEGAL;
      }
      long work = visited.work + model.work;
      if (!budget.spend(steps + work - charged)) {
        return Legality.UNDECIDED;
      }
      charged = work;
      top -= WORDS;
      while (depth > choices[top + 2]) {
        flip(path[--depth]);
      }
      int call = choices[top];
      path[depth++] = call;
      flip(call);
      state = choices[top + 1];
      afterOpen = open[call];
    }
    return Legality.LEGAL;
  }

  /** Stacks the calls that may come next, the one that ends first on top. Returns the steps. */
  private int offerChoices(int state, boolean afterOpen) {
    int base = top;
    int steps = 0;
    int ending = head;
    long firstEnd = Long.MAX_VALUE;
    for (int call = next[head]; call != head && calls.start[call] <= firstEnd; call = next[call]) {
      steps++;
      byte type = calls.type[call];
      if (calls.end[call] < firstEnd) {
        firstEnd = calls.end[call];
        ending = call;
      }
      if ((afterOpen && type == CallArrays.REPLACE) || waits(call)) {
        continue;
      }
      int after = model.after(state, call);
      if (after == ArrayModel.IMPOSSIBLE || (after == state && calls.optional[call])) {
        continue;
      }
      if (after == state && (type == CallArrays.READ || type == CallArrays.MISS || spoils[call])) {
        // It leaves no trace, so no order is lost by taking it at once.
        top = base;
        return steps + offer(call, after, base);
      }
      steps += offer(call, after, base);
    }
    // A call that may not have happened is passed over only once it holds others up.
    return ending != head && calls.optional[ending] ? steps + offer(ending, state, base) : steps;
  }

  private boolean waits(int call) {
    int[] earlier = calls.after[call];
    for (int i = 0; earlier != null && i < earlier.length; i++) {
      if (!done[earlier[i]]) {
        return true;
      }
    }
    return twin[call] != NO_TWIN && !done[twin[call]];
  }

  private int offer(int call, int state, int base) {
    if (top == choices.length) {
      choices = Arrays.copyOf(choices, top * 2);
    }
    int at = top;
    for (; at > base && calls.end[choices[at - WORDS]] < calls.end[call]; at -= WORDS) {
      choices[at] = choices[at - WORDS];
      choices[at + 1] = choices[at + 1 - WORDS];
    }
    choices[at] = call;
    choices[at + 1] = state;
    choices[top + 2] = depth;
    top += WORDS;
    return (top - at) / WORDS;
  }

  /** Does a call, or undoes the one that was done last. */
  private void flip(int call) {
    boolean undo = done[call];
    done[call] = !undo;
    next[previous[call]] = undo ? call : next[call];
    previous[next[call]] = undo ? call : previous[call];
    high ^= highMark[call];
    low ^= lowMark[call];
    used ^= usedMark[call];
    int change = undo ? 1 : -1;
    due += open[call] ? 0 : change;
    model.count(call, change);
  }

  /**
   * The points that a search has been at, each as a hash of 128 bits and the set of open calls that
   * it has used up. Once its memory is spent it takes no more, which costs the search only time.
   */
  private static final class VisitedPoints {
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
}
