package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.SetupException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What has gone wrong on a port's connections, each as a clause for an error message. */
public final class Problems {
  final AtomicReference<@Nullable String> first = new AtomicReference<>();
  private final Consumer<SetupException> onStop;

  public Problems(Consumer<SetupException> onStop) {
    this.onStop = onStop;
  }

  /** Only the first problem is kept, as the later ones tend to follow from it. */
  public void report(String problem) {
    first.compareAndSet(null, problem);
  }

  /** Reports a problem that is not the layer's fault, and so ends the check without a verdict. */
  public void stop(String problem) {
    report(problem);
    onStop.accept(new SetupException(problem));
  }
}
