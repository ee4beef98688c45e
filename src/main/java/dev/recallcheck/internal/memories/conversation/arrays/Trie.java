package dev.recallcheck.internal.memories.conversation.arrays;

import dev.recallcheck.internal.check.Budget;
import java.util.Arrays;

/** Gives each list of tokens one number. The empty list is {@link #ROOT}. */
final class Trie {
  static final int ROOT = 0;

  /** With its tables half empty, and while they grow. */
  private static final int BYTES_PER_NODE = 80;

  int[] parent = new int[16];
  int[] token = new int[16];
  int[] depth = new int[16];
  int size = 1;

  private int[] table = new int[32];

  Trie() {
    token[ROOT] = Neighbours.NONE;
  }

  boolean isFull() {
    return size > Budget.BYTES / BYTES_PER_NODE;
  }

  /** The list with one more token, or {@link #ROOT} if it has no number yet. */
  int find(int node, int next) {
    return table[slot(node, next)];
  }

  int extend(int node, int next) {
    int slot = slot(node, next);
    if (table[slot] != ROOT) {
      return table[slot];
    }
    int made = size++;
    parent[made] = node;
    token[made] = next;
    depth[made] = depth[node] + 1;
    table[slot] = made;
    if (size == parent.length) {
      grow();
    }
    return made;
  }

  private int slot(int node, int next) {
    int mask = table.length - 1;
    int slot = (int) ((node * 0x9e3779b97f4a7c15L + next * 0xc2b2ae3d27d4eb4fL) >>> 33) & mask;
    while (table[slot] != ROOT && (parent[table[slot]] != node || token[table[slot]] != next)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    parent = Arrays.copyOf(parent, size * 2);
    token = Arrays.copyOf(token, size * 2);
    depth = Arrays.copyOf(depth, size * 2);
    table = new int[size * 4];
    for (int node = 1; node < size; node++) {
      table[slot(parent[node], token[node])] = node;
    }
  }
}
