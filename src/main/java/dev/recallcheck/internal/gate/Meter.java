package dev.recallcheck.internal.gate;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What a port's connections have to report. */
final class Meter {
  private final AtomicLong served = new AtomicLong();
  private final AtomicReference<@Nullable String> trouble = new AtomicReference<>();

  void countReply() {
    served.incrementAndGet();
  }

  long served() {
    return served.get();
  }

  /** Only the first problem is kept, as the later ones tend to follow from it. */
  void report(String problem) {
    trouble.compareAndSet(null, problem);
  }

  @Nullable String trouble() {
    return trouble.get();
  }
}
