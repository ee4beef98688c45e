package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.engine.Summary;
import dev.recallcheck.internal.engine.Watcher;
import java.io.PrintWriter;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows where a search stands: on one line that is written over, or in a log now and then. */
final class Progress implements Watcher {
  private static final long LIVE_MILLIS = 200;
  private static final long LOGGED_MILLIS = 15_000;
  private static final String ERASE = "\r\u001b[K";

  private final PrintWriter err;
  private final boolean live;
  private final Consumer<Summary> conclusion;
  private @Nullable ScheduledExecutorService timer;

  Progress(PrintWriter err, Terminal terminal, Consumer<Summary> conclusion) {
    this.err = err;
    this.live = terminal.live();
    this.conclusion = conclusion;
  }

  @Override
  public synchronized void began(Supplier<String> progress) {
    long period = live ? LIVE_MILLIS : LOGGED_MILLIS;
    timer = Executors.newSingleThreadScheduledExecutor();
    var unused =
        timer.scheduleWithFixedDelay(
            () -> show(progress.get()), period, period, TimeUnit.MILLISECONDS);
  }

  private synchronized void show(String line) {
    if (timer != null) {
      err.print(live ? ERASE + line : line + System.lineSeparator());
      err.flush();
    }
  }

  @Override
  public synchronized void ended() {
    if (timer != null) {
      if (live) {
        show("");
      }
      timer.shutdownNow();
      timer = null;
    }
  }

  @Override
  public void interrupted(Summary summary) {
    ended();
    conclusion.accept(summary);
  }
}
