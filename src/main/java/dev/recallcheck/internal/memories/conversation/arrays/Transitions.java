package dev.recallcheck.internal.memories.conversation.arrays;

import static dev.recallcheck.internal.memories.conversation.arrays.Neighbours.NONE;
import static dev.recallcheck.internal.memories.conversation.arrays.Neighbours.differs;
import static dev.recallcheck.internal.memories.conversation.arrays.NumberedStates.IMPOSSIBLE;

/** What each call of a track does to a state, short of moves that would strand some read. */
final class Transitions {
  final Trie trie = new Trie();
  final NumberedStates states;

  private final CallArrays track;
  private final Neighbours neighbours;
  private final boolean pops;

  /** By token that is written once: how many reads that end with it are still to come. */
  private final int[] waiting;

  Transitions(CallArrays track, Neighbours neighbours) {
    this.track = track;
    this.neighbours = neighbours;
    pops = track.has(CallArrays.POP);
    states = pops ? new WholeStates(track, neighbours, trie) : new PrefixStates(track, trie);
    waiting = new int[track.tape.tokens];
    for (int call = 0; call < track.size; call++) {
      count(call, 1);
    }
  }

  /** Notes that a call is done (-1), or is to come again (1). */
  void count(int call, int change) {
    if (track.kind[call] == CallArrays.READ && track.seenLength[call] > 0 && !pops) {
      int last = track.lastSeen(call);
      waiting[last] += neighbours.writes[last] == 1 ? change : 0;
    }
  }

  /** Whether the call only spoils the conversation for reads, and no call needs it spoilt. */
  boolean onlySpoils(int call) {
    return !pops
        && !track.has(CallArrays.MISS)
        && track.kind[call] != CallArrays.SWAP
        && neighbours.unnoticed(call);
  }

  /** The state after the call has taken effect. */
  int after(int state, int call) {
    byte kind = track.kind[call];
    if (kind == CallArrays.READ || kind == CallArrays.MISS) {
      return states.shows(state, call) == (kind == CallArrays.READ) ? state : IMPOSSIBLE;
    }
    if (kind == CallArrays.POP) {
      return track.optional[call] || states.shows(state, call) ? trie.parent[state] : IMPOSSIBLE;
    }
    if (kind == CallArrays.SWAP && !states.shows(state, call)) {
      return IMPOSSIBLE;
    }
    int last = trie.token[state];
    int appended = kind == CallArrays.APPEND ? track.written[track.writeFrom[call]] : NONE;
    if (last != NONE && (waiting[last] > 0 || differs(neighbours.after[last], appended))) {
      return IMPOSSIBLE;
    }
    if (appended != NONE && differs(neighbours.before[appended], last)) {
      return IMPOSSIBLE;
    }
    int next = states.write(kind == CallArrays.APPEND ? state : states.empty(), call);
    return !pops && next == PrefixStates.UNREAD && mustBeRead(call) ? IMPOSSIBLE : next;
  }

  private boolean mustBeRead(int write) {
    int last = track.written[track.writeFrom[write + 1] - 1];
    return neighbours.seen[last] && neighbours.writes[last] == 1;
  }
}
