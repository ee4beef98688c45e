package dev.recallcheck.internal.memories.conversation.arrays;

import static dev.recallcheck.internal.memories.conversation.arrays.Neighbours.NONE;
import static dev.recallcheck.internal.memories.conversation.arrays.Neighbours.differs;
import static dev.recallcheck.internal.memories.conversation.arrays.NumberedStates.IMPOSSIBLE;

/** What each call does to a state, short of steps that would strand some read. */
final class ArrayModel {

  final NumberedStates states;

  private final CallArrays calls;
  private final Neighbours neighbours;
  private final boolean pops;

  /** By token that is written once: how many reads that end with it are still to come. */
  private final int[] waiting;

  ArrayModel(CallArrays calls, Neighbours neighbours) {
    this.calls = calls;
    this.neighbours = neighbours;
    pops = calls.has(CallArrays.POP);
    states = pops ? new WholeStates(calls, neighbours) : new PrefixStates(calls);
    waiting = new int[calls.seen.tokens];
    for (int call = 0; call < calls.size; call++) {
      count(call, 1);
    }
  }

  /** Notes that a call is done (-1), or is to come again (1). */
  void count(int call, int change) {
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
  int after(int state, int call) {
    byte type = calls.type[call];
    if (type == CallArrays.READ || type == CallArrays.MISS) {
      return states.shows(state, call) == (type == CallArrays.READ) ? state : IMPOSSIBLE;
    }
    if (type == CallArrays.POP) {
      return calls.optional[call] || states.shows(state, call)
          ? states.trie.parent[state]
          : IMPOSSIBLE;
    }
    if (type == CallArrays.SWAP && !states.shows(state, call)) {
      return IMPOSSIBLE;
    }
    int last = states.trie.token[state];
    int appended = type == CallArrays.APPEND ? calls.written[calls.writeFrom[call]] : NONE;
    if (last != NONE && (waiting[last] > 0 || differs(neighbours.after[last], appended))) {
      return IMPOSSIBLE;
    }
    if (appended != NONE && differs(neighbours.before[appended], last)) {
      return IMPOSSIBLE;
    }
    int next = states.write(type == CallArrays.APPEND ? state : states.empty(), call);
    return !pops && next == PrefixStates.UNREAD && mustBeRead(call) ? IMPOSSIBLE : next;
  }

  private boolean mustBeRead(int write) {
    int last = calls.written[calls.writeFrom[write + 1] - 1];
    return neighbours.seen[last] && neighbours.writes[last] == 1;
  }
}
