package dev.recallcheck;

import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.triage.ReportedFinding;
import java.nio.file.Path;
import java.util.Optional;

/** A bug, shrunk. {@link #toString} shows its steps, what was read and what was allowed. */
public final class Finding {
  private final ReportedFinding finding;

  Finding(ReportedFinding finding) {
    this.finding = finding;
  }

  /** Its name, such as {@code lost-write} or {@code leak}. */
  public String anomaly() {
    return Words.of(finding.report().anomaly());
  }

  /** Its operations, faults and clock moves, with the read that shows it. */
  public int steps() {
    return finding.report().steps();
  }

  /** The share of its replays that failed again, from 0 to 1. */
  public double replayRate() {
    return (double) finding.report().reproduced() / finding.report().replays();
  }

  /** Its report; empty if that could not be saved. */
  public Optional<Path> report() {
    return Optional.ofNullable(finding.file());
  }

  @Override
  public String toString() {
    return finding.text() + finding.log();
  }
}
