package dev.recallcheck;

import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.triage.ReportedFinding;
import java.nio.file.Path;
import java.util.List;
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

  /** The names of the operations that it calls, in order, such as {@code append}. */
  public List<String> operations() {
    return finding.report().scenario().operations().stream()
        .map(each -> each.type().spelling())
        .toList();
  }

  /** The names of its faults, in order, such as {@code drop-reply}. */
  public List<String> faults() {
    return finding.report().scenario().faults().stream().map(Words::of).toList();
  }

  /** Whether it needs calls that overlap. */
  public boolean isRace() {
    return !finding.report().scenario().races().isEmpty();
  }

  @Override
  public String toString() {
    return finding.text() + finding.log();
  }
}
