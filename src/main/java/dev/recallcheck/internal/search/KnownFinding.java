package dev.recallcheck.internal.search;

import dev.recallcheck.internal.format.Show;

/**
 * A finding that the user has marked as known, and that therefore fails no check.
 *
 * @param report its file
 * @param shows whether its replay still failed
 */
public record KnownFinding(String anomaly, String report, String reason, boolean shows) {
  public String text() {
    String state = shows ? "known: " : "known, but its replay passed: ";
    return state + anomaly + ", " + Show.visible(report + (reason.isBlank() ? "" : ": " + reason));
  }
}
