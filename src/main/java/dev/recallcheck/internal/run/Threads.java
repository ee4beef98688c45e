package dev.recallcheck.internal.run;

import dev.recallcheck.internal.Daemons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.model.Show;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The threads on which a layer's code runs, so that a call which never ends cannot stop the check.
 */
final class Threads {
  private static final ExecutorService POOL = Executors.newCachedThreadPool(new Daemons("client"));

  private static final int LONGEST_MESSAGE = 240;
  private static final int MOST_FRAMES = 8;

  private Threads() {}

  static Future<?> start(Runnable task) {
    return POOL.submit(task);
  }

  /** Runs the task, and gives up on it at the limit. */
  static <T> T within(Duration limit, Callable<T> task)
      throws ExecutionException, TimeoutException {
    Future<T> future = POOL.submit(task);
    try {
      return future.get(limit.toMillis(), TimeUnit.MILLISECONDS);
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

  /** An exception and its root cause, on one line. */
  static String describe(Throwable thrown) {
    Throwable root = thrown;
    for (int depth = 0; root.getCause() != null && depth < 20; depth++) {
      root = root.getCause();
    }
    String text = brief(thrown);
    return text.contains(String.valueOf(root.getMessage())) || root.equals(thrown)
        ? text
        : text + ", caused by " + brief(root);
  }

  /**
   * The frames of an exception that are the layer's, under a heading that starts a line of its own.
   */
  static String trace(Throwable thrown) {
    List<String> frames =
        Stream.of(thrown.getStackTrace())
            .takeWhile(frame -> !frame.getClassName().equals(JavaLayer.class.getName()))
            .filter(
                frame ->
                    frame.getModuleName() == null || !frame.getModuleName().startsWith("java."))
            .map(frame -> "\n    " + Show.visible(frame.toString()))
            .toList();
    return frames.isEmpty()
        ? ""
        : frames.stream()
            .limit(MOST_FRAMES)
            .collect(Collectors.joining("", "\n  It was thrown at:", ""));
  }

  private static String brief(Throwable thrown) {
    String message = thrown.getMessage();
    String name = thrown.getClass().getSimpleName();
    if (message == null) {
      return name;
    }
    // An error from another process already names its own type.
    String line = message.strip().replaceAll("\\s*\\R\\s*", " ");
    return (thrown instanceof Relayed ? "" : name + ": ")
        + (line.length() <= LONGEST_MESSAGE ? line : line.substring(0, LONGEST_MESSAGE) + "...");
  }
}
