package dev.recallcheck.internal.memories.conversation.arrays;

/** The states of one conversation, as nodes of a trie whose token is the last message. */
abstract sealed class NumberedStates permits PrefixStates, WholeStates {
  /** What follows a call that cannot happen. */
  static final int IMPOSSIBLE = -1;

  final Trie trie = new Trie();
  final CallArrays calls;

  /** The steps taken so far, which the search charges to its budget. */
  long work;

  NumberedStates(CallArrays calls) {
    this.calls = calls;
  }

  abstract int empty();

  /** Whether the state is what the call returned or expected. */
  abstract boolean shows(int state, int call);

  /** The state with the call's messages appended. */
  abstract int write(int state, int call);
}
