package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.report.Contracts;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.shrink.Signature;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Replays a check's own reports before it searches. */
final class SavedReports {
  private final Engine engine;
  private final Reporter reporter;
  private final Findings findings;
  private final Tally tally;
  private final List<KnownFinding> known = new ArrayList<>();

  SavedReports(Engine engine, Reporter reporter, Findings findings, Tally tally) {
    this.engine = engine;
    this.reporter = reporter;
    this.findings = findings;
    this.tally = tally;
  }

  /** Returns the ones that are marked as known. */
  List<KnownFinding> replay(Map<Path, Report> reports) {
    reports.forEach(
        (file, report) -> {
          try {
            if (report.known() == null) {
              replayRegression(file, report);
            } else {
              replayKnown(file, report);
            }
          } catch (SetupException e) {
            throw new SetupException(
                "cannot replay " + Show.visible(file.toString()) + ": " + e.getMessage(), e);
          }
        });
    return known;
  }

  private void replayRegression(Path file, Report report) {
    Replay replay = engine.replay(report.scenario(), report.replaysNeeded());
    tally.addSaved(replay);
    Trial example = replay.example();
    if (example != null) {
      Investigator.Case found = new Investigator(engine.rig()).named(example, replay);
      findings.addSaved(
          found.failure(),
          reporter.in(file, reporter.describe(found, report.origin(), Duration.ZERO)));
    }
  }

  /** A mark stops counting once its bug is gone, unless the bug only ever showed by chance. */
  private void replayKnown(Path file, Report report) {
    Optional<Replay> failed =
        Stream.generate(() -> engine.replay(report.scenario(), 1))
            .limit(report.replaysNeeded())
            .filter(replay -> replay.example() != null)
            .findFirst();
    known.add(
        new KnownFinding(
            report.anomaly(),
            file.toString(),
            Objects.requireNonNull(report.known()),
            failed.isPresent()));
    Signature marked = report.signature();
    if (failed.isPresent() || report.reproduced() < report.replays()) {
      findings.addKnown(marked);
    }
    failed.ifPresent(replay -> learn(marked, replay));
  }

  private void learn(Signature marked, Replay replay) {
    Trial trial = Objects.requireNonNull(replay.example());
    Investigator.Case found = new Investigator(engine.rig()).named(trial, replay);
    if (found.violation().anomaly() != marked.anomaly()) {
      // Perhaps a new bug, which the search must still be able to report.
      return;
    }
    // A stale read gets its name only after a wait, so the search meets it under another.
    findings.addKnown(
        Signature.of(
            found.failure().anomaly(), found.violation().summary(), found.failure().trimmed()));
    Relaxations.allowing(engine.rig(), found)
        .ifPresent(yaml -> findings.addExcuse(Contracts.with(engine.rig().contract(), yaml)));
  }
}
