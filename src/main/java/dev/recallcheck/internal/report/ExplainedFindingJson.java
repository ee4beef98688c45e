package dev.recallcheck.internal.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.files.ScenarioJson;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import java.nio.file.Path;
import java.util.List;

/**
 * A finding in a shard's result, which holds all that a merge needs even if the shard's disk is
 * gone.
 */
public final class ExplainedFindingJson {
  private ExplainedFindingJson() {}

  /** Adds to a finding that has its {@code report} already. */
  public static void write(ExplainedFinding explained, ObjectNode finding) {
    finding.set("case", ReportJson.write(explained.report()));
    finding.set("explanation", Json.tree(explained.explanation()));
    finding.set("change", Json.tree(explained.change()));
    ExplainedFinding.Saved saved = explained.saved();
    if (saved != null) {
      finding.put("replay", saved.replay());
      if (saved.test() != null) {
        finding.set("test", Json.tree(saved.test()));
      }
    }
  }

  public static ExplainedFinding read(Node finding) {
    return new ExplainedFinding(
        ReportJson.read(finding.required("case")),
        explanation(finding.required("explanation")),
        List.of(Json.bind(finding.required("change"), String[].class)),
        finding.optional("report").map(file -> saved(finding)).orElse(null));
  }

  private static ExplainedFinding.Saved saved(Node finding) {
    return new ExplainedFinding.Saved(
        Path.of(Json.bind(finding.required("report"), String.class)),
        Json.bind(finding.required("replay"), String.class),
        finding.optional("test").map(test -> Json.bind(test, RegressionTest.class)).orElse(null));
  }

  private static Explanation explanation(Node json) {
    json.required("clients").list().forEach(ScenarioJson::client);
    for (Node phase : json.required("phases").list()) {
      List<Node> events = phase.required("events").list();
      if (events.isEmpty()) {
        throw phase.error("a phase needs at least one event");
      }
      events.forEach(event -> ScenarioJson.client(event.required("client")));
    }
    return Json.bind(json, Explanation.class);
  }
}
