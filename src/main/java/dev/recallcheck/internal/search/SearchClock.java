package dev.recallcheck.internal.search;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** The time that a search has taken since it began. Any thread may ask. */
final class SearchClock {
  private long began = System.nanoTime();
  private long stoppedAt;
  private boolean stopped;

  synchronized Duration searched() {
    return Duration.ofNanos((stopped ? stoppedAt : System.nanoTime()) - began);
  }

  /** Stands still during the work, and makes up for that afterwards unless it came on top. */
  void stopFor(Runnable work, BooleanSupplier onTop) {
    synchronized (this) {
      stoppedAt = System.nanoTime();
      stopped = true;
    }
    work.run();
    synchronized (this) {
      began += onTop.getAsBoolean() ? System.nanoTime() - stoppedAt : 0;
      stopped = false;
    }
  }
}
