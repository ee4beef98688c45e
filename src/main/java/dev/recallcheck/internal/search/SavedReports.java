package dev.recallcheck.internal.search;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.shrink.Signature;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Replays a check's own reports before it searches. */
final class SavedReports {
  private final Engine engine;
  private final Reporter reporter;
  private final Findings findings;
  private final KnownCases cases;
  private final Tally tally;
  private final List<Trial> others = new ArrayList<>();

  SavedReports(Engine engine, Reporter reporter, Findings findings, KnownCases cases, Tally tally) {
    this.engine = engine;
    this.reporter = reporter;
    this.findings = findings;
    this.cases = cases;
    this.tally = tally;
  }

  /** Returns the ones that are marked as known. */
  List<KnownFinding> replay(Map<Path, Report> reports) {
    List<KnownFinding> known = new ArrayList<>();
    reports.forEach(
        (file, report) -> {
          if (report.known() != null) {
            naming(file, () -> known.add(replayKnown(file, report)));
          }
        });
    reports.forEach(
        (file, report) -> {
          if (report.known() == null) {
            naming(file, () -> replayRegression(file, report));
          }
        });
    return known;
  }

  /** Runs of known cases that failed otherwise than their reports say, and so may be new bugs. */
  List<Trial> others() {
    return others;
  }

  private static void naming(Path file, Runnable replay) {
    try {
      replay.run();
    } catch (SetupException e) {
      throw new SetupException(
          "cannot replay " + Show.visible(file.toString()) + ": " + e.getMessage(), e);
    }
  }

  /** A case that is aimed anew, or whose shrink was cut short, may only meet a known bug. */
  private void replayRegression(Path file, Report report) {
    Predicate<Trial> counts =
        trial ->
            (report.replays() > 0 && trial.run().scenario().equals(report.scenario()))
                || cases.unexcused(new Shrinking(engine.setup(), trial)).isPresent();
    Replay replay = engine.replay(report, Report.USUAL_REPLAYS, report.replaysNeeded(), counts);
    tally.addSaved(replay);
    Trial example = replay.example();
    if (example != null) {
      // Telling a stale read from a loss takes seconds, and the report has told it already.
      Anomaly anomaly = example.failure().orElseThrow().anomaly();
      Investigator.Case found =
          anomaly == report.anomaly()
              ? new Investigator.Case(example, example.failure().orElseThrow().violation(), replay)
              : new Investigator(engine.setup()).named(example, replay);
      findings.addSaved(
          found.failure(),
          reporter.in(file, reporter.describe(found, report.origin(), Duration.ZERO)));
    }
  }

  /** A mark stops counting once its bug is gone, unless the bug only ever showed by chance. */
  private KnownFinding replayKnown(Path file, Report report) {
    int before = others.size();
    Predicate<Trial> counts =
        trial -> {
          boolean shows = KnownCases.shows(report, trial.failure().orElseThrow());
          if (!shows && others.size() == before) {
            others.add(trial);
          }
          return shows;
        };
    Trial example = engine.replay(report, 1, report.replaysNeeded(), counts).example();
    if (example != null || report.byChance()) {
      cases.add(report, example);
      findings.addKnown(report.signature());
      Optional.ofNullable(example)
          .flatMap(Trial::failure)
          .map(f -> Signature.of(f.anomaly(), f.violation().summary(), f.trimmed()))
          .ifPresent(findings::addKnown);
    }
    String reason = Objects.requireNonNull(report.known());
    return new KnownFinding(report.anomaly(), file.toString(), reason, example != null);
  }
}
