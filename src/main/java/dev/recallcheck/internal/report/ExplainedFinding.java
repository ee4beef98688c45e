package dev.recallcheck.internal.report;

import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.run.LayerUnderTest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that people are told of a finding.
 *
 * @param change the lines of the contract that would allow it; none if there are none
 * @param saved null if its report is in no file
 */
public record ExplainedFinding(
    Report report, Explanation explanation, List<String> change, @Nullable Saved saved) {

  /**
   * Where a report is, and how its user runs it again.
   *
   * @param test null if the layer's user has no test framework that we know
   */
  public record Saved(Path file, String replay, @Nullable RegressionTest test) {}

  public ExplainedFinding in(@Nullable Saved place) {
    return new ExplainedFinding(report, explanation, change, place);
  }

  /** How large it is, and how surely it shows. */
  public List<String> facts() {
    List<String> facts = new ArrayList<>();
    facts.add(Show.count(report.steps(), "step"));
    facts.add("shrunk from " + report.origin().steps());
    facts.add("replays " + report.reproduced() + "/" + report.replays());
    if (explanation.clients().size() > 1) {
      boolean shared = report.topology() == LayerUnderTest.Topology.SHARED;
      facts.add(shared ? "one instance for all clients" : "an instance for each client");
    }
    return facts;
  }

  /** The short form, for a terminal. */
  public String text() {
    String text = ExplanationText.of(report.anomaly(), facts(), explanation);
    if (!change.isEmpty()) {
      text += "\n  If this is intended, say so in the contract: " + String.join("  and  ", change);
    }
    if (saved != null && explanation.cause().isEmpty() && leavesOutRequests()) {
      text += "\n  The layer's requests are on the page beside the report, which ends in .html";
    }
    return saved == null ? text : text + "\n  Replay: " + Show.visible(saved.replay());
  }

  private boolean leavesOutRequests() {
    return explanation.phases().stream()
        .flatMap(phase -> phase.events().stream())
        .anyMatch(event -> event.minor() && event.type().isRequest());
  }

  /** The same with the way to a fix, for a file. */
  public String fullText() {
    String remedy = explanation.remedy();
    return text()
        + (remedy.isEmpty() ? "" : "\n\nThe usual fix: " + remedy)
        + test().map(source -> "\n\nA regression test:\n\n" + source).orElse("");
  }

  /** The source of its regression test. */
  public Optional<String> test() {
    return saved == null || saved.test() == null
        ? Optional.empty()
        : Optional.of(saved.test().source(saved.file()));
  }
}
