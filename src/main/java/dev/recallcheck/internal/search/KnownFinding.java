package dev.recallcheck.internal.search;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;

/**
 * A finding that the user has marked as known, and that therefore fails no check.
 *
 * @param shows whether its replay still failed
 */
public record KnownFinding(Anomaly anomaly, String file, String reason, boolean shows) {
  static KnownFinding read(Node json) {
    return new KnownFinding(
        json.required("anomaly").choice(Anomaly.class),
        json.required("report").text(),
        json.required("reason").text(),
        json.required("shows").bool());
  }

  String text() {
    return (shows ? "known: " : "known, but its replay passed: ")
        + Words.of(anomaly)
        + ", "
        + Show.visible(file + (reason.isBlank() ? "" : ": " + reason));
  }

  ObjectNode json() {
    return Json.object()
        .put("anomaly", Words.of(anomaly))
        .put("report", file)
        .put("reason", reason)
        .put("shows", shows);
  }
}
