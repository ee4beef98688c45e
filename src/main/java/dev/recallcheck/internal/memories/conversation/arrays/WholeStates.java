package dev.recallcheck.internal.memories.conversation.arrays;

/** States that are whole conversations, except that messages which nobody mentions are alike. */
final class WholeStates implements NumberedStates {
  private final CallArrays track;
  private final Neighbours neighbours;
  private final Trie trie;
  private int work;

  WholeStates(CallArrays track, Neighbours neighbours, Trie trie) {
    this.track = track;
    this.neighbours = neighbours;
    this.trie = trie;
  }

  @Override
  public int empty() {
    return Trie.ROOT;
  }

  @Override
  public boolean shows(int state, int call) {
    int length = track.seenLength[call];
    if (length != Math.min(trie.depth[state], track.limit[call])) {
      return false;
    }
    int node = state;
    for (int i = length - 1; i >= 0; i--, work++) {
      if (trie.token[node] != track.tape.cells[track.seenFrom[call] + i]) {
        return false;
      }
      node = trie.parent[node];
    }
    return true;
  }

  @Override
  public int write(int state, int call) {
    int length = Math.min(track.writeLength(call), track.window);
    int next = newest(state, track.window - length);
    for (int i = track.writeFrom[call + 1] - length; i < track.writeFrom[call + 1]; i++, work++) {
      int token = track.written[i];
      next = trie.extend(next, neighbours.mentioned[token] ? token : Neighbours.NONE);
    }
    return next;
  }

  private int newest(int state, int count) {
    if (trie.depth[state] <= count) {
      return state;
    }
    int[] kept = new int[count];
    for (int i = count - 1, node = state; i >= 0; i--, node = trie.parent[node]) {
      kept[i] = trie.token[node];
    }
    int next = Trie.ROOT;
    for (int token : kept) {
      next = trie.extend(next, token);
    }
    work += count;
    return next;
  }

  @Override
  public int work() {
    int taken = work;
    work = 0;
    return taken;
  }
}
