package dev.recallcheck.internal.search;

import dev.recallcheck.internal.triage.Triage;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The time that a search has taken, and what it may still do. Any thread may ask. */
final class SearchTime implements Triage.TimeLimit {
  /** How many times the usual time a check goes on with its plan once it is sure to fail. */
  private static final int PATIENCE_AFTER_FINDING = 3;

  private final @Nullable Duration given;
  private final boolean counted;
  private final Duration usual;
  private final BooleanSupplier owed;
  private final LongSupplier nanoTime;
  private long began;
  private @Nullable Long stoppedAt;

  /**
   * Starts it.
   *
   * @param usual how long a search without a limit takes at least
   * @param owed whether such a search has scenarios left that it must run, however long it takes
   */
  SearchTime(Settings settings, Duration usual, BooleanSupplier owed, LongSupplier nanoTime) {
    this.given = settings.time();
    this.counted = settings.scenarios() != null;
    this.usual = usual;
    this.owed = owed;
    this.nanoTime = nanoTime;
    this.began = nanoTime.getAsLong();
  }

  synchronized Duration searched() {
    return Duration.ofNanos((stoppedAt != null ? stoppedAt : nanoTime.getAsLong()) - began);
  }

  @Override
  public boolean hasTime() {
    if (given != null) {
      return searched().compareTo(given) < 0;
    }
    return counted || !isPastUsual() || owed.getAsBoolean();
  }

  boolean isPastUsual() {
    return searched().compareTo(usual) >= 0;
  }

  /** Whether a check that has a finding still goes on with its plan. */
  boolean isPatient() {
    return searched().compareTo(usual.multipliedBy(PATIENCE_AFTER_FINDING)) < 0;
  }

  @Override
  public Duration left() {
    return given == null ? ChronoUnit.FOREVER.getDuration() : given.minus(searched());
  }

  /**
   * Whether scenarios may be aimed at promises without a witness. A number of scenarios leaves no
   * room for them: it gives the same scenarios however they are shared out.
   */
  boolean mayAim() {
    return !counted && (given == null || hasTime());
  }

  /** Whether this share of a time that the user gave is over. */
  boolean hasUsed(double share) {
    return given != null && searched().toMillis() >= share * given.toMillis();
  }

  /** Tells whether a piece of work that begins now is within this share of the user's time. */
  BooleanSupplier share(double share) {
    Duration from = searched();
    return () ->
        given == null
            || (hasTime() && searched().minus(from).toMillis() < share * given.toMillis());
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
