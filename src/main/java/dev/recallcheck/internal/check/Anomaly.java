package dev.recallcheck.internal.check;

/** The plain name of what went wrong. Where several fit, the first wins. */
public enum Anomaly {
  ERROR,
  HANG,
  LEAK,
  /** What would be a lost write, had the clock not moved. */
  EARLY_EXPIRY,
  MISSED_EXPIRY,
  STALE_READ,
  RESURRECTION,
  DUPLICATE,
  REORDER,
  WRONG_SEARCH,
  WRONG_PART,
  LOST_WRITE,
  TORN_RECORD,
  CORRUPTION,
  INCONSISTENT,
  /** The model allows the answer, and a user's invariant does not. */
  INVARIANT;

  /** Whether a call gave no answer at all, rather than a wrong one. */
  public boolean isErrorOrHang() {
    return this == ERROR || this == HANG;
  }
}
