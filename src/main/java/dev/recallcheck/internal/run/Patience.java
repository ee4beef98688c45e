package dev.recallcheck.internal.run;

/**
 * How long the gate waits for a client that shows no sign of life before it lets another move. This
 * is the last resort, for waits that cannot be seen, such as on a semaphore. It affects which
 * interleaving runs, never the verdict on it.
 */
public final class Patience {
  private static final long LEAST_MILLIS = 20;

  private final SlowWaits slowWaits = new SlowWaits();
  private long millis;

  Patience(Subject.Topology topology) {
    this.millis = topology == Subject.Topology.SHARED ? 200 : 1000;
  }

  SlowWaits slowWaits() {
    return slowWaits;
  }

  long millis() {
    return millis;
  }

  /** A layer that stalls once will stall again, so the next wait is shorter. */
  void ranOut() {
    millis = Math.max(LEAST_MILLIS, millis / 2);
  }
}
