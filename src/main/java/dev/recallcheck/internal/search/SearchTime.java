package dev.recallcheck.internal.search;

import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.triage.Triage;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The time that a search has taken, and what it may still do. Any thread may ask. */
final class SearchTime implements Triage.TimeLimit {
  private final @Nullable Duration given;
  private final boolean counted;
  private final Duration usual;
  private final LongSupplier scenariosRun;
  private final LongSupplier nanoTime;
  private long began;
  private @Nullable Long stoppedAt;

  /** {@code usual} is long enough to find each specimen on the server. */
  SearchTime(Settings settings, Duration usual, LongSupplier scenariosRun, LongSupplier nanoTime) {
    this.given = settings.time();
    this.counted = settings.scenarios() != null;
    this.usual = usual;
    this.scenariosRun = scenariosRun;
    this.nanoTime = nanoTime;
    this.began = nanoTime.getAsLong();
  }

  synchronized Duration searched() {
    return Duration.ofNanos((stoppedAt != null ? stoppedAt : nanoTime.getAsLong()) - began);
  }

  /** With no limit given, a slow machine goes on until every kind of scenario has run. */
  @Override
  public boolean hasTime() {
    if (given != null) {
      return searched().compareTo(given) < 0;
    }
    return counted || searched().compareTo(usual) < 0 || scenariosRun.getAsLong() < Generator.ROUND;
  }

  @Override
  public Duration left() {
    return given == null ? ChronoUnit.FOREVER.getDuration() : given.minus(searched());
  }

  /**
   * Whether it is time for scenarios that are aimed at promises without a witness. They come after
   * the default time, and halfway through the user's. A number of scenarios leaves no room for
   * them: it gives the same scenarios however they are shared out.
   */
  boolean isTimeToAim() {
    if (given == null) {
      return !hasTime();
    }
    return !counted && hasTime() && searched().compareTo(given.dividedBy(2)) >= 0;
  }

  /** Stands still during the work, and makes up for that afterwards unless it came on top. */
  void stopFor(Runnable work, BooleanSupplier onTop) {
    long start = nanoTime.getAsLong();
    synchronized (this) {
      stoppedAt = start;
    }
    work.run();
    synchronized (this) {
      began += onTop.getAsBoolean() ? nanoTime.getAsLong() - start : 0;
      stoppedAt = null;
    }
  }
}
