package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Daemons;
import java.io.PrintWriter;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Shows where a search stands: on one line that is written over, or in a log now and then. */
final class Progress implements AutoCloseable {
  private static final String ERASE = "\r\u001b[K";

  private final PrintWriter err;
  private final boolean live;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(new Daemons("progress"));

  @SuppressWarnings("FutureReturnValueIgnored") // It ends with the timer.
  Progress(PrintWriter err, boolean live, long millis, Supplier<String> line) {
    this.err = err;
    this.live = live;

    timer.scheduleWithFixedDelay(() -> show(line.get()), millis, millis, TimeUnit.MILLISECONDS);
  }

  private synchronized void show(String line) {
    if (!timer.isShutdown()) {
      err.print(live ? ERASE + line : line + System.lineSeparator());
      err.flush();
    }
  }

  @Override
  public synchronized void close() {
    if (live) {
      show("");
    }
    timer.shutdown();
  }
}
