package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A bug, shrunk.
 *
 * @param log the end of the layer's log, which is shown but never saved: it may hold secrets
 * @param allowedBy the contract with one change that would allow it, if there is one
 * @param file where the report is; null if it could not be saved
 * @param foundAfter the search time until the failure was first seen
 */
public record Discovery(
    Report report,
    String text,
    String log,
    @Nullable Contract allowedBy,
    @Nullable Path file,
    Duration foundAfter) {
  /** The finding as it reads once it is in this file. */
  Discovery in(Path place, String textThere) {
    return new Discovery(report, textThere, log, allowedBy, place, foundAfter);
  }

  /** Saves it. A finding that cannot be saved is still shown. */
  Discovery savedAs(Path place, String textThere) {
    try {
      Reports.save(report, textThere, place);
      return in(place, textThere);
    } catch (IOException e) {
      String unsaved = text + "\n  The report could not be saved: " + Show.visible(e.toString());
      return new Discovery(report, unsaved, log, allowedBy, null, foundAfter);
    }
  }
}
