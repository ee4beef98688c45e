package dev.recallcheck.internal;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The threads that run a user's code, so that a call which never ends cannot stop the check. */
public final class UserThreads {
  /** How long such code may go without progress. */
  public static final Duration HANG_LIMIT = Duration.ofSeconds(10);

  public static final ExecutorService POOL = Executors.newCachedThreadPool(new Daemons("client"));

  private UserThreads() {}

  /** Runs the task, and gives up on it at the limit unless a debugger is attached. */
  public static <T extends @Nullable Object> T within(Duration limit, Callable<T> task)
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

  /**
   * Runs code that a user has added to the check. It is no part of the layer, so if it throws or
   * hangs, the check stops without a verdict.
   *
   * @param what names it in that error, as the subject of a sentence
   */
  public static <T extends @Nullable Object> T guarded(String what, Callable<T> task) {
    try {
      return within(HANG_LIMIT, task);
    } catch (ExecutionException e) {
      throw threw(what, Objects.requireNonNullElse(e.getCause(), e));
    } catch (TimeoutException e) {
      throw new SetupException(what + " did not return within " + HANG_LIMIT.toSeconds() + " s");
    }
  }

  /** The error for such code that has thrown. */
  public static SetupException threw(String what, Throwable thrown) {
    return new SetupException(what + " threw " + Secrets.hideInError(thrown.toString()), thrown);
  }

  public static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  public static SetupException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new SetupException("the check was interrupted", cause);
  }
}
