package dev.recallcheck.internal.run;

import dev.recallcheck.internal.Daemons;
import dev.recallcheck.internal.SetupException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** The threads that run a layer's code, so that a call which never ends cannot stop the check. */
final class LayerThreads {
  static final ExecutorService POOL = Executors.newCachedThreadPool(new Daemons("client"));

  private LayerThreads() {}

  /** Runs the task, and gives up on it at the limit unless a debugger is attached. */
  static <T> T within(Duration limit, Callable<T> task)
      throws ExecutionException, TimeoutException {
    Future<T> future = POOL.submit(task);
    try {
      return Debugger.await(future, limit);
    } catch (InterruptedException e) {
      throw interrupted(e);
    } finally {
      future.cancel(true);
    }
  }

  static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  static SetupException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new SetupException("the check was interrupted", cause);
  }
}
