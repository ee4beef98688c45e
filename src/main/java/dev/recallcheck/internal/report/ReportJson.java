package dev.recallcheck.internal.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.files.ContractReader;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.files.ScenarioJson;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.LayerUnderTest;
import java.util.Optional;

/** A report as JSON. */
final class ReportJson {
  static final String FORMAT = "recallcheck-report";
  private static final int VERSION = 1;
  private static final String[] KEYS = {
    "format",
    "version",
    "known",
    "check",
    "server",
    "persistent",
    "topology",
    "contract",
    "anomaly",
    "invariant",
    "summary",
    "steps",
    "replays",
    "reproduced",
    "origin",
    "scenario"
  };

  private ReportJson() {}

  static Report read(Node root) {
    if (root.isMap()
        && root.entry("scenario").isPresent()
        && (root.entry("format").isEmpty() || root.entry("version").isEmpty())) {
      // The missing key may only be misspelt.
      root.only(KEYS);
    }
    if (!root.isMap()
        || root.optional("format").filter(n -> FORMAT.equalsIgnoreCase(n.text())).isEmpty()) {
      throw root.error("this is not a shrink report: it lacks \"format\": \"" + FORMAT + "\"");
    }
    Documents.requireVersion(root, "report", VERSION);
    root.only(KEYS);
    Contract contract = ContractReader.read(root.required("contract"));
    Node origin = root.required("origin").only("seed", "scenario", "steps");
    ServerSet server = server(root.required("server"));
    return new Report(
        root.required("check").text(),
        server,
        root.required("persistent").bool(),
        root.required("topology").choice(LayerUnderTest.Topology.class),
        contract,
        root.required("anomaly").choice(Anomaly.class),
        root.optional("invariant").map(Node::text).orElse(""),
        root.required("summary").text(),
        root.required("steps").atLeast(0),
        root.required("replays").atLeast(0),
        root.required("reproduced").atLeast(0),
        new Report.Origin(
            origin.required("seed").whole(Long.MIN_VALUE, Long.MAX_VALUE),
            origin.required("scenario").atLeast(0),
            origin.required("steps").atLeast(0)),
        ScenarioJson.read(root.required("scenario"), contract.memory(), server.names()),
        root.optional("known").flatMap(ReportJson::reason).orElse(null));
  }

  private static ServerSet server(Node names) {
    String text = names.text();
    try {
      return ServerSet.ofReport(text);
    } catch (SetupException e) {
      throw names.error(String.valueOf(e.getMessage()));
    }
  }

  /** Tools quote booleans, and "false" taken for a reason would let a finding pass. */
  private static Optional<String> reason(Node known) {
    return known.text().equalsIgnoreCase("false")
        ? Optional.empty()
        : Optional.of(known.text().equalsIgnoreCase("true") ? "" : known.text());
  }

  static ObjectNode write(Report report) {
    ObjectNode json = Json.object().put("format", FORMAT).put("version", VERSION);
    if (report.known() != null) {
      json.put("known", report.known());
    }
    json.put("check", report.check())
        .put("server", report.server().inReport())
        .put("persistent", report.persistent())
        .put("topology", Words.of(report.topology()));
    json.set("contract", Contracts.toJson(report.contract()));
    json.put("anomaly", Words.of(report.anomaly()));
    if (!report.invariant().isEmpty()) {
      json.put("invariant", report.invariant());
    }
    json.put("summary", report.summary())
        .put("steps", report.steps())
        .put("replays", report.replays())
        .put("reproduced", report.reproduced());
    json.set("origin", Json.tree(report.origin()));
    return json.set("scenario", ScenarioJson.write(report.scenario()));
  }
}
