package dev.recallcheck.internal.memories.conversation.arrays;

/** States that are whole conversations, except that messages which nobody mentions are alike. */
final class WholeStates extends ArrayModel {

  WholeStates(CallArrays calls, Neighbours neighbours) {
    super(calls, neighbours);
  }

  @Override
  int empty() {
    return Trie.ROOT;
  }

  @Override
  boolean shows(int state, int call) {
    int length = calls.seenLength[call];
    if (length != Math.min(trie.depth[state], calls.limit[call])) {
      return false;
    }
    int node = state;
    for (int i = length - 1; i >= 0; i--, work++) {
      if (trie.token[node] != calls.seen.cells[calls.seenFrom[call] + i]) {
        return false;
      }
      node = trie.parent[node];
    }
    return true;
  }

  @Override
  int write(int state, int call) {
    int length = Math.min(calls.writeLength(call), calls.window);
    int next = newest(state, calls.window - length);
    for (int i = calls.writeFrom[call + 1] - length; i < calls.writeFrom[call + 1]; i++, work++) {
      int token = calls.written[i];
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
}
