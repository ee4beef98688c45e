package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.page.FindingPage;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.report.Writeup;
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
    Writeup writeup,
    ReplayHint hint,
    String log,
    @Nullable Contract allowedBy,
    @Nullable String unsaved) {

  public Report report() {
    return writeup.report();
  }

  /** Where the report is; null if it could not be saved. */
  public @Nullable Path file() {
    Writeup.Saved saved = writeup.saved();
    return saved == null ? null : saved.file();
  }

  public String text() {
    return writeup.text()
        + (unsaved == null ? "" : "\n  The report could not be saved: " + unsaved);
  }

  /** The finding as it reads once it is in a file. */
  ReportedFinding in(Path file) {
    return new ReportedFinding(writeup.in(hint.about(file)), hint, log, allowedBy, null);
  }

  /** Saves it. A finding that cannot be saved is still shown. */
  public ReportedFinding savedAs(Path file) {
    ReportedFinding saved = in(file);
    try {
      Reports.save(report(), saved.writeup.fullText(), FindingPage.of(saved.writeup), file);
      return saved;
    } catch (IOException e) {
      String reason = Show.visible(Reasons.of(e));
      return new ReportedFinding(writeup.in(null), hint, log, allowedBy, reason);
    }
  }
}
