package dev.recallcheck.internal.run;

import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.model.Moment;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;

/**
 * The time of one run: it stamps moments, makes clock moves, and is the clock that the layer sees.
 */
final class Time {
  private final Timing timing;
  private final LiveServer server;
  // The real clock, because layers and servers keep their deadlines by it.
  private final long began = System.currentTimeMillis() / 1000 * 1000;
  private long wall;
  private long order;
  private long moved;
  private long slept;
  private long skipped;

  Time(Timing timing, LiveServer server) {
    this.timing = timing;
    this.server = server;
  }

  synchronized Moment now() {
    wall = Math.max(wall, System.currentTimeMillis() - began);
    return new Moment(++order, moved, wall - slept + skipped, wall);
  }

  /** How far the scenario's time is ahead of the real one. */
  synchronized long ahead() {
    return moved - slept + skipped;
  }

  /** How far the layer's clock is ahead of the real one. */
  long offset() {
    return timing == Timing.CLOCK ? ahead() : 0;
  }

  /** A scenario's clock move. */
  void advance(Duration by) {
    if (timing == Timing.NONE) {
      return;
    }
    if (timing == Timing.WAIT) {
      Threads.sleep(by.toMillis());
    } else {
      server.advance(by);
    }
    synchronized (this) {
      moved += by.toMillis();
      slept += timing == Timing.WAIT ? by.toMillis() : 0;
    }
  }

  /** Time that every client would only have spent waiting. */
  void skip(Duration by) {
    synchronized (this) {
      skipped += by.toMillis();
    }
    server.advance(by);
  }

  Clock clock() {
    InstantSource source = () -> Instant.now().plusMillis(offset());
    return source.withZone(ZoneOffset.UTC);
  }
}
