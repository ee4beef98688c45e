package dev.recallcheck.internal.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.model.Words;
import dev.recallcheck.internal.report.Json;
import dev.recallcheck.internal.report.Report;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A finding that the user has marked as known, and that therefore fails no check.
 *
 * @param shows whether its replay still failed
 */
public record KnownFinding(Report report, Path file, boolean shows) {
  String text() {
    String reason = Objects.requireNonNullElse(report.known(), "");
    return (shows ? "known: " : "known, but its replay passed: ")
        + Words.of(report.anomaly())
        + ", "
        + Show.visible(file + (reason.isBlank() ? "" : ": " + reason));
  }

  ObjectNode json() {
    return Json.object()
        .put("anomaly", Words.of(report.anomaly()))
        .put("report", file.toString())
        .put("reason", report.known())
        .put("shows", shows);
  }
}
