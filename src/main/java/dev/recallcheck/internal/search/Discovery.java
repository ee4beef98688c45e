package dev.recallcheck.internal.search;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.page.FindingPage;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.report.Writeup;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A bug, shrunk.
 *
 * @param log the end of the layer's log, which is shown but never saved: it may hold secrets
 * @param allowedBy the contract with one change that would allow it, if there is one
 * @param foundAfter the search time until the failure was first seen
 * @param unsaved why its report could not be saved; null unless that was tried in vain
 */
public record Discovery(
    Writeup writeup,
    String log,
    @Nullable Contract allowedBy,
    Duration foundAfter,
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
  Discovery in(Writeup.Saved place) {
    return new Discovery(writeup.in(place), log, allowedBy, foundAfter, null);
  }

  /** Saves it. A finding that cannot be saved is still shown. */
  Discovery savedAs(Writeup.Saved place) {
    Writeup there = writeup.in(place);
    try {
      Reports.save(report(), there.fullText(), FindingPage.of(there), place.file());
      return in(place);
    } catch (IOException e) {
      return new Discovery(
          writeup.in(null), log, allowedBy, foundAfter, Show.visible(Reasons.of(e)));
    }
  }
}
