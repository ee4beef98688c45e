package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.page.FindingPage;
import dev.recallcheck.internal.report.ExplainedFinding;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A finding as a check reports it.
 *
 * @param log the end of the layer's log, which is shown but never saved: it may hold secrets
 * @param allowedBy the contract with one change that would allow it, if there is one
 * @param unsaved why its report could not be saved; null unless that was tried in vain
 */
public record ReportedFinding(
    ExplainedFinding explained,
    ReplayHint hint,
    String log,
    @Nullable Contract allowedBy,
    @Nullable String unsaved) {

  public Report report() {
    return explained.report();
  }

  /** Where the report is; null if it could not be saved. */
  public @Nullable Path file() {
    ExplainedFinding.Saved saved = explained.saved();
    return saved == null ? null : saved.file();
  }

  public String text() {
    return explained.text()
        + (unsaved == null ? "" : "\n  The report could not be saved: " + unsaved);
  }

  /** The finding as it reads once it is in a file. */
  ReportedFinding in(Path file) {
    return new ReportedFinding(explained.in(hint.about(file)), hint, log, allowedBy, null);
  }

  /** Saves it. A finding that cannot be saved is still shown. */
  public ReportedFinding savedAs(Path file) {
    ReportedFinding saved = in(file);
    try {
      Reports.save(report(), saved.explained.fullText(), FindingPage.of(saved.explained), file);
      return saved;
    } catch (IOException e) {
      String reason = Show.visible(Reasons.of(e));
      return new ReportedFinding(explained.in(null), hint, log, allowedBy, reason);
    }
  }
}
