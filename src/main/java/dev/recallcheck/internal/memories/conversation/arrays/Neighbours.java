package dev.recallcheck.internal.memories.conversation.arrays;

import java.util.Arrays;

/** What the reads give away about each token that is written only once. */
final class Neighbours {
  static final int NONE = -1;

  /** How often each token is written. */
  final int[] writes;

  /** Whether some call found the token in the conversation. */
  final boolean[] seen;

  /** Whether some call found it, or expected it. */
  final boolean[] mentioned;

  /** The token that it was appended to. */
  final int[] before;

  /** The token that was appended to it. Unknown where a pop may have made room for another. */
  final int[] after;

  /** Whether the reads are wrong in any order of the calls. */
  boolean contradictory;

  /** Whether each token that was seen has one write. */
  boolean traceable = true;

  private final CallArrays calls;

  /** The seen messages before the cell {@code found} were there; the rest were only expected. */
  Neighbours(CallArrays calls, int found) {
    this.calls = calls;
    int tokens = calls.seen.tokens;
    writes = new int[tokens];
    seen = new boolean[tokens];
    mentioned = new boolean[tokens];
    before = new int[tokens];
    after = new int[tokens];
    Arrays.fill(before, NONE);
    Arrays.fill(after, NONE);
    for (int i = 0; i < calls.writeFrom[calls.size]; i++) {
      writes[calls.written[i]]++;
    }
    int[] cells = calls.seen.cells;
    for (int i = 1; i < calls.seen.length; i++) {
      if (cells[i] != SeenMessages.GAP) {
        mentioned[cells[i]] = true;
        if (i < found) {
          sight(cells[i - 1], cells[i]);
        }
      }
    }
    for (int i = 0; i < calls.size; i++) {
      contradictory |=
          calls.seenLength[i] > calls.limit[i]
              && !calls.optional[i]
              && calls.type[i] != CallArrays.MISS;
    }
  }

  private void sight(int previous, int token) {
    seen[token] = true;
    contradictory |= writes[token] == 0;
    traceable &= writes[token] == 1;
    if (previous == SeenMessages.GAP) {
      return;
    }
    if (writes[token] == 1) {
      contradictory |= before[token] != NONE && before[token] != previous;
      before[token] = previous;
    }
    if (writes[previous] == 1 && !calls.has(CallArrays.POP)) {
      contradictory |= after[previous] != NONE && after[previous] != token;
      after[previous] = token;
    }
  }

  /** Whether a neighbour is known, and is not this token. */
  static boolean differs(int neighbour, int token) {
    return neighbour != NONE && neighbour != token;
  }

  /** Whether the call writes something, and no call mentions any of it. */
  boolean unnoticed(int call) {
    for (int i = calls.writeFrom[call]; i < calls.writeFrom[call + 1]; i++) {
      if (mentioned[calls.written[i]]) {
        return false;
      }
    }
    return calls.writeLength(call) > 0;
  }
}
