package dev.recallcheck.internal.search;

/** What a check or a replay comes to. */
public enum Status {
  PASS,
  FAIL,
  /** Too little was checked to call it a pass. */
  INCONCLUSIVE
}
