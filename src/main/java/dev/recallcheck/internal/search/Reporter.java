package dev.recallcheck.internal.search;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.WholeFile;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.report.Writeup;
import dev.recallcheck.internal.run.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns a minimal case into a report and its text, and saves them. */
final class Reporter {
  private final Engine engine;
  private final Settings settings;
  private final Set<Path> created = new HashSet<>();

  Reporter(Engine engine, Settings settings) {
    this.engine = engine;
    this.settings = settings;
  }

  Discovery describe(Investigator.Case found, Report.Origin origin, Duration searched) {
    Setup setup = engine.setup();
    Explanation explanation = Explainer.explain(setup, found);
    Report report = report(found, explanation, origin);
    Optional<String> change = Relaxations.allowing(engine, found);
    List<String> lines = change.stream().flatMap(String::lines).map(Show::visible).toList();
    return new Discovery(
        new Writeup(report, explanation, lines, null),
        found.trial().log(),
        change.map(yaml -> Contracts.with(setup.contract(), yaml)).orElse(null),
        searched,
        null);
  }

  /** A failure whose shrink is cut short. Nothing more is run, so it has no replays and no hint. */
  Discovery unfinished(Trial trial, Report.Origin origin) {
    Violation violation = trial.failure().orElseThrow().violation();
    Explanation explanation = Explanation.of(engine.setup().contract(), trial.run(), violation);
    Report report =
        report(new Investigator.Case(trial, violation, Replay.NONE), explanation, origin);
    return new Discovery(
        new Writeup(report, explanation, List.of(), null), trial.log(), null, Duration.ZERO, null);
  }

  private Report report(Investigator.Case found, Explanation explanation, Report.Origin origin) {
    Setup setup = engine.setup();
    return new Report(
        settings.name(),
        setup.server().type(),
        engine.spec().persistent(),
        setup.subject().topology(),
        setup.contract(),
        found.violation().anomaly(),
        explanation.summary(),
        found.failure().counted().size(),
        found.replay().replays(),
        found.replay().reproduced(),
        origin,
        found.failure().trimmed(),
        null);
  }

  /** A finding is saved at once, so that a check which is killed does not lose it. */
  Discovery save(Discovery finding) {
    Path file = Reports.place(finding.report(), settings.reports());
    if (!Files.exists(file)) {
      created.add(file);
    }
    return finding.savedAs(settings.hints().about(file));
  }

  /** Deletes the reports that this check has made and has since found simpler cases for. */
  void keepOnly(List<Discovery> findings) {
    for (Path file : List.copyOf(created)) {
      if (findings.stream().noneMatch(finding -> file.equals(finding.file()))) {
        created.remove(file);
        try {
          Reports.delete(file);
        } catch (IOException ignored) {
          // It stays, and is a true report.
        }
      }
    }
  }

  /** Leaves a shard's result for the merge, which will say so if it is missing. */
  void saveResult(Summary summary) {
    Shard shard = summary.shard();
    try {
      if (shard != null) {
        WholeFile.write(
            settings.reports().resolve(Merge.fileName(shard)), Json.line(summary.json()) + "\n");
      }
    } catch (IOException e) {
      engine.announce("The shard's result could not be saved: " + Show.visible(Reasons.of(e)));
    }
  }

  /** A finding whose report is in this file already. */
  Discovery in(Path file, Discovery finding) {
    return finding.in(settings.hints().about(file));
  }
}
