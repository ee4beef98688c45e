package dev.recallcheck.internal.memories.conversation.arrays;

/** The states of one track's conversation, as nodes of a trie whose token is the last message. */
sealed interface NumberedStates permits PrefixStates, WholeStates {
  /** What follows a call that cannot happen. */
  int IMPOSSIBLE = -1;

  int empty();

  /** Whether the state is what the call returned or expected. */
  boolean shows(int state, int call);

  /** The state with the call's messages appended. */
  int write(int state, int call);

  /** The steps taken since this was last asked. */
  int work();
}
