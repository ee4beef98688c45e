package dev.recallcheck.internal.run;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Closes a run on another thread, while its history is checked and the next scenario is drawn. */
public final class Teardown {
  private CompletableFuture<?> last = CompletableFuture.completedFuture(true);

  Teardown() {}

  synchronized void begin(Runnable closing) {
    last = CompletableFuture.runAsync(closing, Threads.POOL);
  }

  /** Returns when the last run is closed. Not interruptible, since closing takes bounded time. */
  public synchronized void await() {
    try {
      last.join();
    } catch (CompletionException e) {
      last = CompletableFuture.completedFuture(true);
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
