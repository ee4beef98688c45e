package dev.recallcheck.internal.run;

import dev.recallcheck.internal.UserThreads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/** Closes a run on other threads, while its history is checked and the next scenario is drawn. */
public final class RunCloser {
  private CompletableFuture<?> last = CompletableFuture.completedFuture(true);

  RunCloser() {}

  /** Runs the closings side by side, and then the last thing. */
  synchronized void begin(Stream<Runnable> closings, Runnable then) {
    last =
        CompletableFuture.allOf(
                closings
                    .map(closing -> CompletableFuture.runAsync(closing, UserThreads.POOL))
                    .toArray(CompletableFuture<?>[]::new))
            .thenRun(then);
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
