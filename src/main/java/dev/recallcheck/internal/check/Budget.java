package dev.recallcheck.internal.check;

import org.jspecify.annotations.Nullable;

/**
 * What the searches of one history may spend. Time is counted in steps, so that a verdict does not
 * depend on the load of the machine. Each search has an allowance that grows with its size, and
 * beyond that all draw on one reserve.
 */
public final class Budget {
  /** The memory that one search may hold. */
  public static final long BYTES = Runtime.getRuntime().maxMemory() / 4;

  private static final long RESERVE = 30_000_000;
  private static final long PER_CALL = 1000;

  private final long fullReserve;
  private final long perCall;
  private long reserve;
  private long allowance;
  private long spent;
  private @Nullable Budget forShortcuts;

  private Budget(long reserve, long perCall) {
    this.fullReserve = reserve;
    this.reserve = reserve;
    this.perCall = perCall;
  }

  public static Budget full() {
    return times(1);
  }

  /** So many times the usual one. */
  public static Budget times(int factor) {
    return new Budget(RESERVE * factor, PER_CALL * factor);
  }

  /** For a question that may stay open without harm. */
  static Budget slight() {
    return new Budget(RESERVE / 15, PER_CALL);
  }

  /** Fills the reserve again, for the next question. */
  Budget refilled() {
    reserve = fullReserve;
    if (forShortcuts != null) {
      forShortcuts.refilled();
    }
    return this;
  }

  /** As much again, so that a shortcut which fails takes nothing from the searches that decide. */
  Budget forShortcuts() {
    if (forShortcuts == null) {
      forShortcuts = new Budget(fullReserve, perCall);
    }
    return forShortcuts;
  }

  /** Another thread may ask, and then gets a figure that may be a little old. */
  public int percentSpent() {
    return (int) (100 - 100.0 * Math.max(0, reserve) / fullReserve);
  }

  /** Begins a search over so many calls. */
  public void begin(long calls) {
    allowance = calls * perCall;
  }

  /** Whether the search may go on after these steps. */
  public boolean spend(long steps) {
    spent += steps;
    allowance -= steps;
    if (allowance >= 0) {
      return true;
    }
    reserve += allowance;
    allowance = 0;
    return reserve >= 0;
  }

  long spent() {
    return spent + (forShortcuts == null ? 0 : forShortcuts.spent);
  }
}
