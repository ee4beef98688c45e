package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.engine.Summary;
import dev.recallcheck.internal.engine.Watcher;
import java.io.PrintWriter;
import java.util.Timer;
import java.util.TimerTask;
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
  private @Nullable Timer timer;

  Progress(PrintWriter err, Terminal terminal, Consumer<Summary> conclusion) {
    this.err = err;
    this.live = terminal.live();
    this.conclusion = conclusion;
  }

  @Override
  public synchronized void began(Supplier<String> progress) {
    long period = live ? LIVE_MILLIS : LOGGED_MILLIS;
    timer = new Timer("recallcheck-progress", true);
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            show(progress.get());
          }
        },
        period,
        period);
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
