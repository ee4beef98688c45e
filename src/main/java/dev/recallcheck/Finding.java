package dev.recallcheck;

import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.search.Discovery;
import java.nio.file.Path;
import java.util.Optional;

/** A bug, shrunk. {@link #toString} shows its steps, what was read and what was allowed. */
public final class Finding {
  private final Discovery discovery;

  Finding(Discovery discovery) {
    this.discovery = discovery;
  }

  /** Its name, such as {@code lost-write} or {@code leak}. */
  public String anomaly() {
    return Words.of(discovery.report().anomaly());
  }

  /** Its operations, faults and clock moves, with the read that shows it. */
  public int steps() {
    return discovery.report().steps();
  }

  /** The share of its replays that failed again, from 0 to 1. */
  public double replayRate() {
    return (double) discovery.report().reproduced() / discovery.report().replays();
  }

  /** Its report; empty if that could not be saved. */
  public Optional<Path> report() {
    return Optional.ofNullable(discovery.file());
  }

  @Override
  public String toString() {
    return discovery.text() + discovery.log();
  }
}
