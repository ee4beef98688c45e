package dev.recallcheck.internal.check;

/**
 * What the searches of one history may spend. Time is counted in steps, so that a verdict does not
 * depend on the load of the machine. Each search has an allowance that grows with its size, and
 * beyond that all draw on one reserve.
 */
public final class Budget {
  /** The memory that one search may hold. */
  public static final long BYTES = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 4);

  private static final long RESERVE = 30_000_000;
  private static final long PER_CALL = 1000;

  private long reserve;
  private long allowance;
  private long spent;

  private Budget(long reserve) {
    this.reserve = reserve;
  }

  public static Budget full() {
    return new Budget(RESERVE);
  }

  /** For a question that may stay open without harm. */
  static Budget slight() {
    return new Budget(RESERVE / 15);
  }

  /** Begins a search over so many calls. */
  public void begin(int calls) {
    allowance = calls * PER_CALL;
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
    return spent;
  }
}
