package dev.recallcheck.internal.run;

import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.launch.LiveServers;
import dev.recallcheck.internal.model.Moment;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;

/** The time of one run: it stamps moments, makes clock moves, and is the layer's clock. */
final class RunClock {
  private final Timing timing;
  private final LiveServers server;
  // The real clock, because layers and servers keep their deadlines by it.
  private final long began = System.currentTimeMillis() / 1000 * 1000;
  private final long nanosAtBegin =
      System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis() - began);
  private long wall;
  private long order;
  private long moved;
  private long ahead;

  RunClock(Timing timing, LiveServers server) {
    this.timing = timing;
    this.server = server;
  }

  synchronized Moment now() {
    wall = Math.max(wall, System.currentTimeMillis() - began);
    return new Moment(++order, moved, wall + ahead - moved, wall);
  }

  /** The real time in milliseconds since 1970, which does not jump if the system's clock is set. */
  long real() {
    return began + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanosAtBegin);
  }

  /** How far the scenario's time is ahead of the real one. */
  synchronized long ahead() {
    return ahead;
  }

  /** A scenario's clock move. */
  void advance(Duration by) {
    if (timing == Timing.NONE) {
      return;
    }
    if (timing == Timing.WAIT) {
      UserThreads.sleep(by.toMillis());
    } else {
      server.advance(by);
    }
    synchronized (this) {
      moved += by.toMillis();
      ahead += timing == Timing.WAIT ? 0 : by.toMillis();
    }
  }

  /** Time that every client would only have spent waiting. */
  void skip(Duration by) {
    synchronized (this) {
      ahead += by.toMillis();
    }
    server.advance(by);
  }

  Clock clock() {
    InstantSource source = () -> Instant.now().plusMillis(timing == Timing.CLOCK ? ahead() : 0);
    return source.withZone(ZoneOffset.UTC);
  }
}
