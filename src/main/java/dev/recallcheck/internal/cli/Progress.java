package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.search.Watcher;
import java.io.PrintWriter;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows where a search stands: on one line that is written over, or in a log now and then. */
final class Progress implements Watcher {
  private static final String ERASE = "\r\u001b[K";

  private final PrintWriter err;
  private final boolean live;
  private final long periodMillis;
  private final Consumer<Summary> conclusion;
  private @Nullable Timer timer;

  Progress(PrintWriter err, boolean live, long periodMillis, Consumer<Summary> conclusion) {
    this.err = err;
    this.live = live;
    this.periodMillis = periodMillis;
    this.conclusion = conclusion;
  }

  @Override
  public synchronized void began(Supplier<String> progress) {

    timer = new Timer("recallcheck-progress", true);
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            show(progress.get());
          }
        },
        periodMillis,
        periodMillis);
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
      timer.cancel();
      timer = null;
    }
  }

  @Override
  public void interrupted(Summary summary) {
    ended();
    conclusion.accept(summary);
  }
}
