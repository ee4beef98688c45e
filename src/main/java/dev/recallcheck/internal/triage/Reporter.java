package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.report.ExplainedFinding;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.run.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns a minimal case into a report and its text, and keeps the check's report files. */
public final class Reporter {
  private final Setup setup;
  private final boolean persistent;
  private final String check;
  private final Path folder;
  private final ReplayHint hint;
  private final Set<Path> created = new HashSet<>();

  /** {@code persistent} is whether the server writes its data to disk. */
  public Reporter(Setup setup, boolean persistent, String check, Path folder, ReplayHint hint) {
    this.setup = setup;
    this.persistent = persistent;
    this.check = check;
    this.folder = folder;
    this.hint = hint;
  }

  ReportedFinding describe(MinimalCase found, Report.Origin origin) {
    Explanation explanation = Explainer.explain(setup, found);
    return finding(found, origin, explanation, ContractAdvice.allowing(setup, found));
  }

  /** A failure whose shrink is cut short. Nothing more is run, so it has no replays or advice. */
  ReportedFinding describeUnfinished(FailedRun failed, Report.Origin origin) {
    MinimalCase found = new MinimalCase(failed, failed.failure().violation(), Replay.NONE);
    Explanation explanation = Explanation.of(setup.contract(), found.run(), found.violation());
    return finding(found, origin, explanation, ContractAdvice.Fit.NONE);
  }

  private ReportedFinding finding(
      MinimalCase found, Report.Origin origin, Explanation explanation, ContractAdvice.Fit fit) {
    Report report =
        new Report(
            check,
            setup.server().type(),
            persistent,
            setup.underTest().topology(),
            setup.contract(),
            found.violation().anomaly(),
            found.violation().invariant(),
            explanation.summary(),
            found.failure().counted().size(),
            found.replay().replays(),
            found.replay().reproduced(),
            origin,
            found.failure().trimmed(),
            null);
    ExplainedFinding explained = new ExplainedFinding(report, explanation, fit.lines(), null);
    return new ReportedFinding(explained, hint, found.failed().log(), fit.contract(), null);
  }

  /** A finding is saved at once, so that a check which is killed does not lose it. */
  ReportedFinding save(ReportedFinding finding) {
    Path file = Reports.place(finding.report(), folder);
    if (!Files.exists(file)) {
      created.add(file);
    }
    return finding.savedAs(file);
  }

  /** Deletes the reports that this check has made and has since found simpler cases for. */
  void keepOnly(List<ReportedFinding> findings) {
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
}
