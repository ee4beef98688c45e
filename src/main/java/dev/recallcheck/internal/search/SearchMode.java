package dev.recallcheck.internal.search;

/** Where the scenarios of a check come from. */
public enum SearchMode {
  /** The planned small cases, which are the same on every seed. */
  SWEEP,
  RANDOM,
  /** The sweep, and then random scenarios. */
  BOTH
}
