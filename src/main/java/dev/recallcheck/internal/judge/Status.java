package dev.recallcheck.internal.judge;

/** What a check or a replay comes to, the mildest first. */
public enum Status {
  PASS,
  /** Too little was checked to call it a pass. */
  INCONCLUSIVE,
  FAIL
}
