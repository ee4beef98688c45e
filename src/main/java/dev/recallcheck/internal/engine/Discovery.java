package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.report.Report;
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
  Discovery plus(String line, @Nullable Path savedAs) {
    return new Discovery(report, text + "\n  " + line, log, allowedBy, savedAs, foundAfter);
  }
}
