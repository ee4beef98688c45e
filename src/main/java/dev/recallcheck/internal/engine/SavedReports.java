package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.Signature;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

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
    Optional<Failure> failure =
        IntStream.range(0, report.replaysNeeded())
            .mapToObj(i -> engine.replay(report.scenario(), 1).example())
            .filter(Objects::nonNull)
            .findFirst()
            .flatMap(Trial::failure);
    known.add(new KnownFinding(report, file, failure.isPresent()));
    if (failure.isEmpty() && report.reproduced() == report.replays()) {
      return;
    }
    findings.addKnown(Signature.of(report.anomaly(), report.scenario()));
    if (report.anomaly() == Anomaly.STALE_READ) {
      // That name takes a wait to give, so the search meets the bug under another.
      failure.ifPresent(seen -> findings.addKnown(Signature.of(seen)));
    }
  }
}
