package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Daemons;
import java.io.PrintWriter;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Shows where a long command stands: on one line that is written over, or in a log now and then.
 */
final class Progress implements AutoCloseable {
  private static final String ERASE = "\r\u001b[K";

  private final PrintWriter err;
  private final boolean live;
  private boolean shown;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(new Daemons("progress"));

  @SuppressWarnings("FutureReturnValueIgnored") // It ends with the timer.
  Progress(PrintWriter err, boolean live, long millis, Supplier<String> line) {
    this.err = err;
    this.live = live;

    timer.scheduleWithFixedDelay(() -> show(line.get()), millis, millis, TimeUnit.MILLISECONDS);
  }

  /** Prints something else, and keeps the line out of it. */
  synchronized void aside(Runnable printing) {
    erase();
    printing.run();
  }

  private void erase() {
    if (live && shown) {
      show("");
    }
  }

  private synchronized void show(String line) {
    if (!timer.isShutdown()) {
      err.print(live ? ERASE + line : line + System.lineSeparator());
      err.flush();
      shown = !line.isEmpty();
    }
  }

  @Override
  public synchronized void close() {
    erase();
    timer.shutdown();
  }
}
