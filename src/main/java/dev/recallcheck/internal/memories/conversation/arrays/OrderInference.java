package dev.recallcheck.internal.memories.conversation.arrays;

import static dev.recallcheck.internal.memories.conversation.arrays.Neighbours.NONE;
import static dev.recallcheck.internal.memories.conversation.arrays.Neighbours.differs;

import dev.recallcheck.internal.check.Legality;
import java.util.Arrays;

/**
 * Decides a track without a search, where each message that was read has one write.
 *
 * <p>Writes whose messages a read shows side by side had no write between them, so the reads link
 * the writes into chains. A read belongs right after the write of its last message. Nothing else
 * can fall inside a chain, so once each chain agrees with the times of its own calls, it only
 * remains to put the chains in order, as {@link BlockOrder}.
 */
final class OrderInference {
  private final CallArrays track;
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

  private OrderInference(CallArrays track, Neighbours neighbours) {
    this.track = track;
    this.neighbours = neighbours;
    writer = new int[track.tape.tokens];
    readStart = new long[track.size];
    readEnd = new long[track.size];
    opens = new boolean[track.size];
    blocks = new BlockOrder(track.size);
    Arrays.fill(readStart, Long.MIN_VALUE);
    Arrays.fill(readEnd, Long.MAX_VALUE);
  }

  /**
   * Undecided if the track has a pop or a replaceIf, or reads a message that has several writes.
   */
  static Legality of(CallArrays track, Neighbours neighbours) {
    if (neighbours.contradictory) {
      return Legality.ILLEGAL;
    }
    if (!neighbours.traceable
        || track.has(CallArrays.POP)
        || track.has(CallArrays.SWAP)
        || track.has(CallArrays.MISS)) {
      return Legality.UNDECIDED;
    }
    return new OrderInference(track, neighbours).holds() ? Legality.LEGAL : Legality.ILLEGAL;
  }

  private boolean holds() {
    for (int call = 0; call < track.size; call++) {
      if (track.writeLength(call) > 0 && !noteWrite(call)) {
        return false;
      }
    }
    for (int call = 0; call < track.size; call++) {
      if (track.seenLength[call] > 0 && !noteRead(call)) {
        return false;
      }
    }
    for (int call = 0; call < track.size; call++) {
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
    for (int i = track.writeFrom[call]; i < track.writeFrom[call + 1]; i++) {
      int token = track.written[i];
      writer[token] = call;
      boolean free = previous == NONE && track.kind[call] == CallArrays.APPEND;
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
    int last = track.lastSeen(call);
    int write = writer[last];
    readStart[write] = Math.max(readStart[write], track.start[call]);
    readEnd[write] = Math.min(readEnd[write], track.end[call]);
    if (track.seesAll(call)) {
      int first = track.tape.cells[track.seenFrom[call]];
      opens[writer[first]] = true;
      if (first != firstOf(writer[first]) || neighbours.before[first] != NONE) {
        return false;
      }
    }
    return last == lastOf(write);
  }

  /** Adds the block that begins with this call, if one does. False if its times forbid it. */
  private boolean addBlock(int call) {
    if (track.writeLength(call) > 0) {
      if (track.optional[call] && neighbours.unnoticed(call)) {
        unchained--;
        return true;
      }
      return neighbours.before[firstOf(call)] != NONE || addChain(call);
    }
    if (track.kind[call] == CallArrays.REPLACE) {
      blocks.add(BlockOrder.EMPTIES, track.start[call], track.end[call], track.optional[call]);
    } else if (track.seenLength[call] == 0) {
      blocks.add(BlockOrder.FINDS_EMPTY, track.start[call], track.end[call], false);
    }
    return true;
  }

  private boolean addChain(int head) {
    long lastStart = Long.MIN_VALUE;
    long firstEnd = Long.MAX_VALUE;
    for (int write = head; write != NONE; ) {
      unchained--;
      lastStart = Math.max(lastStart, track.start[write]);
      long end = Math.min(track.end[write], readEnd[write]);
      if (end < lastStart) {
        return false;
      }
      lastStart = Math.max(lastStart, readStart[write]);
      firstEnd = Math.min(firstEnd, end);
      int next = neighbours.after[lastOf(write)];
      write = next == NONE ? NONE : writer[next];
    }
    boolean needsEmpty = opens[head] && track.kind[head] == CallArrays.APPEND;
    blocks.add(needsEmpty ? BlockOrder.FILLS_EMPTY : BlockOrder.FILLS, lastStart, firstEnd, false);
    return true;
  }

  private int firstOf(int write) {
    return track.written[track.writeFrom[write]];
  }

  private int lastOf(int write) {
    return track.written[track.writeFrom[write + 1] - 1];
  }
}
