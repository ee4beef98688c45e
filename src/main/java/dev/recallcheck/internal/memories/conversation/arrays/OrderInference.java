package dev.recallcheck.internal.memories.conversation.arrays;

import static dev.recallcheck.internal.memories.conversation.arrays.Neighbours.NONE;
import static dev.recallcheck.internal.memories.conversation.arrays.Neighbours.differs;

import dev.recallcheck.internal.check.Legality;
import java.util.Arrays;

/**
 * Decides a conversation without a search, where each message that was read has one write.
 *
 * <p>Writes whose messages a read shows side by side had no write between them, so the reads link
 * the writes into chains. A read belongs right after the write of its last message. Nothing else
 * can fall inside a chain, so once each chain agrees with the times of its own calls, it only
 * remains to put the chains in order, as {@link BlockOrder}.
 */
final class OrderInference {
  private final CallArrays calls;
  private final Neighbours neighbours;

  /** By token. */
  private final int[] writer;

  /** By write: the latest start and the earliest end of the reads that belong right after it. */
  private final long[] readStart;

  private final long[] readEnd;

  /** By write: whether a read shows it as the beginning of the conversation. */
  private final boolean[] opens;

  private final BlockOrder blocks;
  private int unchained;

  private OrderInference(CallArrays calls, Neighbours neighbours) {
    this.calls = calls;
    this.neighbours = neighbours;
    writer = new int[calls.seen.tokens];
    readStart = new long[calls.size];
    readEnd = new long[calls.size];
    opens = new boolean[calls.size];
    blocks = new BlockOrder(calls.size);
    Arrays.fill(readStart, Long.MIN_VALUE);
    Arrays.fill(readEnd, Long.MAX_VALUE);
  }

  /**
   * Undecided if the calls include a pop or a replaceIf, or read a message that has several writes.
   */
  static Legality of(CallArrays calls, Neighbours neighbours) {
    if (neighbours.contradictory) {
      return Legality.ILLEGAL;
    }
    if (!neighbours.traceable
        || calls.has(CallArrays.POP)
        || calls.has(CallArrays.SWAP)
        || calls.has(CallArrays.MISS)) {
      return Legality.UNDECIDED;
    }
    return new OrderInference(calls, neighbours).holds() ? Legality.LEGAL : Legality.ILLEGAL;
  }

  private boolean holds() {
    for (int call = 0; call < calls.size; call++) {
      if (calls.writeLength(call) > 0 && !noteWrite(call)) {
        return false;
      }
    }
    for (int call = 0; call < calls.size; call++) {
      if (calls.seenLength[call] > 0 && !noteRead(call)) {
        return false;
      }
    }
    for (int call = 0; call < calls.size; call++) {
      if (!addBlock(call)) {
        return false;
      }
    }
    // A write that no chain reached lies on a circle.
    return unchained == 0 && blocks.haveOrder();
  }

  /** Whether the reads show the write's messages together and in order, and a replace first. */
  private boolean noteWrite(int call) {
    unchained++;
    int previous = NONE;
    for (int i = calls.writeFrom[call]; i < calls.writeFrom[call + 1]; i++) {
      int token = calls.written[i];
      writer[token] = call;
      boolean free = previous == NONE && calls.type[call] == CallArrays.APPEND;
      if ((!free && differs(neighbours.before[token], previous))
          || (previous != NONE && differs(neighbours.after[previous], token))) {
        return false;
      }
      previous = token;
    }
    return true;
  }

  /** Whether the read ends where a write ends, and, if it sees all, begins where a chain begins. */
  private boolean noteRead(int call) {
    int last = calls.lastSeen(call);
    int write = writer[last];
    readStart[write] = Math.max(readStart[write], calls.start[call]);
    readEnd[write] = Math.min(readEnd[write], calls.end[call]);
    if (calls.seesAll(call)) {
      int first = calls.seen.cells[calls.seenFrom[call]];
      opens[writer[first]] = true;
      if (first != calls.firstWritten(writer[first]) || neighbours.before[first] != NONE) {
        return false;
      }
    }
    return last == calls.lastWritten(write);
  }

  /** Adds the block that begins with this call, if one does. False if its times forbid it. */
  private boolean addBlock(int call) {
    if (calls.writeLength(call) > 0) {
      if (calls.optional[call] && neighbours.unnoticed(call)) {
        unchained--;
        return true;
      }
      return neighbours.before[calls.firstWritten(call)] != NONE || addChain(call);
    }
    if (calls.type[call] == CallArrays.REPLACE) {
      blocks.add(BlockOrder.EMPTIES, calls.start[call], calls.end[call], calls.optional[call]);
    } else if (calls.seenLength[call] == 0) {
      blocks.add(BlockOrder.FINDS_EMPTY, calls.start[call], calls.end[call], false);
    }
    return true;
  }

  private boolean addChain(int head) {
    long lastStart = Long.MIN_VALUE;
    long firstEnd = Long.MAX_VALUE;
    for (int write = head; write != NONE; ) {
      unchained--;
      lastStart = Math.max(lastStart, calls.start[write]);
      long end = Math.min(calls.end[write], readEnd[write]);
      if (end < lastStart) {
        return false;
      }
      lastStart = Math.max(lastStart, readStart[write]);
      firstEnd = Math.min(firstEnd, end);
      int next = neighbours.after[calls.lastWritten(write)];
      write = next == NONE ? NONE : writer[next];
    }
    boolean needsEmpty = opens[head] && calls.type[head] == CallArrays.APPEND;
    blocks.add(needsEmpty ? BlockOrder.FILLS_EMPTY : BlockOrder.FILLS, lastStart, firstEnd, false);
    return true;
  }
}
