package dev.recallcheck.internal.engine;

import java.time.Duration;
import java.util.function.Supplier;

/** The time that a search has taken. Only the searching thread adds to it. */
final class SearchClock {
  private volatile Duration searched = Duration.ZERO;

  Duration searched() {
    return searched;
  }

  /** Does the work, and counts its time. */
  <T> T counting(Supplier<T> work) {
    long began = System.nanoTime();
    try {
      return work.get();
    } finally {
      add(Duration.ofNanos(System.nanoTime() - began));
    }
  }

  void count(Runnable work) {
    counting(
        () -> {
          work.run();
          return true;
        });
  }

  void add(Duration spent) {
    searched = searched.plus(spent);
  }
}
