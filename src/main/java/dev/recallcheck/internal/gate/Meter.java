package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.SetupException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a port's connections have to report. */
final class Meter {
  private final AtomicLong served = new AtomicLong();
  private final AtomicReference<@Nullable String> trouble = new AtomicReference<>();

  private final Consumer<SetupException> onStop;

  Meter() {
    this(unused -> {});
  }

  Meter(Consumer<SetupException> onStop) {
    this.onStop = onStop;
  }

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

  /** Reports a problem that is not the layer's fault, and so ends the check without a verdict. */
  void stop(String problem) {
    report(problem);
    onStop.accept(new SetupException(problem));
  }

  @Nullable String trouble() {
    return trouble.get();
  }
}
