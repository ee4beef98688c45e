package dev.recallcheck.internal.memories.conversation.arrays;

import static dev.recallcheck.internal.memories.conversation.arrays.Neighbours.NONE;
import static dev.recallcheck.internal.memories.conversation.arrays.Neighbours.differs;

/**
 * What each call does to a state, short of steps that would strand some read. A state is a node of
 * a trie, whose token is the last message.
 */
abstract sealed class ArrayModel permits PrefixStates, WholeStates {
  /** What follows a call that cannot happen. */
  static final int IMPOSSIBLE = -1;

  final Trie trie = new Trie();
  final CallArrays calls;
  final Neighbours neighbours;

  /** The steps taken so far, which the search charges to its budget. */
  long work;

  private final boolean pops;

  /** By token that is written once: how many reads that end with it are still to come. */
  private final int[] waiting;

  ArrayModel(CallArrays calls, Neighbours neighbours) {
    this.calls = calls;
    this.neighbours = neighbours;
    pops = calls.has(CallArrays.POP);
    waiting = new int[calls.seen.tokens];
    for (int call = 0; call < calls.size; call++) {
      count(call, 1);
    }
  }

  abstract int empty();

  /** Whether the state is what the call returned or expected. */
  abstract boolean shows(int state, int call);

  /** The state with the call's messages appended. */
  abstract int write(int state, int call);

  /** Notes that a call is done (-1), or is to come again (1). */
  final void count(int call, int change) {
    if (calls.type[call] == CallArrays.READ && calls.seenLength[call] > 0 && !pops) {
      int last = calls.lastSeen(call);
      waiting[last] += neighbours.writes[last] == 1 ? change : 0;
    }
  }

  /** Whether the call only spoils the conversation for reads, and no call needs it spoilt. */
  boolean onlySpoils(int call) {
    return !pops
        && !calls.has(CallArrays.MISS)
        && calls.type[call] != CallArrays.SWAP
        && neighbours.unnoticed(call);
  }

  /** The state after the call has taken effect. */
  final int after(int state, int call) {
    byte type = calls.type[call];
    if (type == CallArrays.READ || type == CallArrays.MISS) {
      return shows(state, call) == (type == CallArrays.READ) ? state : IMPOSSIBLE;
    }
    if (type == CallArrays.POP) {
      return calls.optional[call] || shows(state, call) ? trie.parent[state] : IMPOSSIBLE;
    }
    if (type == CallArrays.SWAP && !shows(state, call)) {
      return IMPOSSIBLE;
    }
    int last = trie.token[state];
    int appended = type == CallArrays.APPEND ? calls.firstWritten(call) : NONE;
    if (last != NONE && (waiting[last] > 0 || differs(neighbours.after[last], appended))) {
      return IMPOSSIBLE;
    }
    if (appended != NONE && differs(neighbours.before[appended], last)) {
      return IMPOSSIBLE;
    }
    int next = write(type == CallArrays.APPEND ? state : empty(), call);
    return !pops && next == PrefixStates.UNREAD && mustBeRead(call) ? IMPOSSIBLE : next;
  }

  private boolean mustBeRead(int write) {
    int last = calls.lastWritten(write);
    return neighbours.seen[last] && neighbours.writes[last] == 1;
  }
}
