package dev.recallcheck.internal.model;

/** The two kinds of memory. */
public enum Memory {
  CONVERSATION,
  LONG_TERM
}
