package dev.recallcheck.internal.memories.conversation.arrays;

/**
 * States that tell conversations apart only as far as some read could. A state is the longest end
 * of the conversation with which some read begins (the automaton of Aho and Corasick), so all
 * orders of appends that nobody saw are the one state {@link #UNREAD}, and a window needs no
 * trimming. A pop would bring back what the state has forgotten.
 */
final class PrefixStates extends ArrayModel {
  static final int UNREAD = Trie.ROOT;

  private final int empty;

  /** By call: the state that it saw. */
  private final int[] seen;

  /** By state: the longest of its own ends that is a state too. */
  private final int[] shorter;

  PrefixStates(CallArrays calls, Neighbours neighbours) {
    super(calls, neighbours);
    // A mark for the beginning of the conversation, which only a read of all of it sees.
    empty = trie.extend(Trie.ROOT, Neighbours.NONE);
    seen = new int[calls.size];
    // By cell of the seen messages: how far a list that begins there has been walked, and the
    // states met.
    int[] walkedFrom = new int[calls.seen.length];
    int[] walked = new int[calls.seen.length];
    boolean ends = false;
    for (int call = 0; call < calls.size && !trie.isFull(); call++) {
      boolean all = calls.seesAll(call);
      ends |= !all;
      seen[call] = all ? empty : Trie.ROOT;
      int from = calls.seenFrom[call];
      int to = from + calls.seenLength[call];
      int origin = all ? from : -from;
      int known = to;
      while (known > from && walkedFrom[known - 1] != origin) {
        known--;
      }
      seen[call] = known > from ? walked[known - 1] : seen[call];
      for (int i = known; i < to; i++) {
        seen[call] = trie.extend(seen[call], calls.seen.cells[i]);
        walked[i] = seen[call];
        walkedFrom[i] = origin;
      }
    }
    shorter = new int[trie.size];
    if (ends && !trie.isFull()) {
      link();
    }
  }

  private void link() {
    int[] firstAt = new int[trie.size + 1];
    int[] nextAt = new int[trie.size];
    for (int node = 1; node < trie.size; node++) {
      nextAt[node] = firstAt[trie.depth[node]];
      firstAt[trie.depth[node]] = node;
    }
    for (int depth = 2; firstAt[depth] != Trie.ROOT; depth++) {
      for (int node = firstAt[depth]; node != Trie.ROOT; node = nextAt[node]) {
        shorter[node] = follow(shorter[trie.parent[node]], trie.token[node]);
      }
    }
    work = 0;
  }

  private int follow(int state, int token) {
    int next = trie.find(state, token);
    for (int end = state; next == Trie.ROOT && end != Trie.ROOT; work++) {
      end = shorter[end];
      next = trie.find(end, token);
    }
    return next;
  }

  @Override
  int empty() {
    return empty;
  }

  @Override
  boolean shows(int state, int call) {
    int wanted = seen[call];
    if (calls.seenLength[call] != calls.limit[call]) {
      return state == wanted && calls.seesAll(call);
    }
    int end = state;
    for (; trie.depth[end] > trie.depth[wanted]; work++) {
      end = shorter[end];
    }
    return end == wanted;
  }

  @Override
  int write(int state, int call) {
    int next = state;
    for (int i = calls.writeFrom[call]; i < calls.writeFrom[call + 1]; i++, work++) {
      next = follow(next, calls.written[i]);
    }
    return next;
  }
}
