package dev.recallcheck.internal.model;

/**
 * A point in a run. All times are in milliseconds since the start of the second in which the run
 * began, so a multiple of 1,000 is a whole second of the real clock.
 *
 * @param order its place among all moments; calls whose orders touch overlap
 * @param clock the sum of the scenario's clock moves so far
 * @param drift the time that has passed for the store beside those moves
 * @param wall real time
 */
public record Moment(long order, long clock, long drift, long wall) {

  /** All the time that has passed for the store. */
  public long elapsed() {
    return clock + drift;
  }

  /** The same time, at another place in the order. */
  public Moment at(long other) {
    return new Moment(other, clock, drift, wall);
  }

  /** The same time, but after everything else: the end of a call that is still open. */
  public Moment never() {
    return at(Long.MAX_VALUE);
  }

  /** The same time, but before everything else. */
  public Moment always() {
    return at(Long.MIN_VALUE);
  }
}
