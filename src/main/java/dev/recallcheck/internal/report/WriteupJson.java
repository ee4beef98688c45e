package dev.recallcheck.internal.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.explain.Event;
import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.explain.Phase;
import dev.recallcheck.internal.files.ScenarioJson;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import java.nio.file.Path;
import java.util.List;

/**
 * A finding in a shard's result, which holds all that a merge needs even if the shard's disk is
 * gone. The result may come from anywhere, so each text is made visible again as it is read.
 */
public final class WriteupJson {

  private WriteupJson() {}

  /** Adds to a finding that has its {@code report} already. */
  public static void write(Writeup writeup, ObjectNode finding) {
    finding.set("case", ReportJson.write(writeup.report()));
    finding.set("explanation", Json.tree(writeup.explanation()));
    finding.set("change", Json.tree(writeup.change()));
    Writeup.Saved saved = writeup.saved();
    if (saved != null) {
      finding.put("replay", saved.replay());
      if (saved.test() != null) {
        finding.set("test", Json.tree(saved.test()));
      }
    }
  }

  public static Writeup read(Node finding) {
    return new Writeup(
        ReportJson.read(finding.required("case")),
        explanation(finding.required("explanation")),
        lines(finding, "change"),
        finding.optional("report").map(file -> saved(finding)).orElse(null));
  }

  private static Writeup.Saved saved(Node finding) {
    return new Writeup.Saved(
        Path.of(line(finding, "report")),
        line(finding, "replay"),
        finding.optional("test").map(WriteupJson::test).orElse(null));
  }

  private static RegressionTest test(Node json) {
    return new RegressionTest(
        json.required("framework").choice(RegressionTest.Framework.class),
        line(json, "setUp"),
        line(json, "arguments"));
  }

  private static Explanation explanation(Node json) {
    return new Explanation(
        line(json, "summary"),
        json.required("clients").list().stream().map(ScenarioJson::client).toList(),
        json.required("phases").list().stream().map(WriteupJson::phase).toList(),
        line(json, "witness"),
        line(json, "read"),
        line(json, "allowed"),
        line(json, "cause"),
        line(json, "remedy"));
  }

  private static Phase phase(Node json) {
    List<Event> events = json.required("events").list().stream().map(WriteupJson::event).toList();
    if (events.isEmpty()) {
      throw json.error("a phase needs at least one event");
    }
    return new Phase(json.required("mode").choice(Phase.Mode.class), events);
  }

  private static Event event(Node json) {
    return new Event(
        json.required("type").choice(Event.Type.class),
        ScenarioJson.client(json.required("client")),
        line(json, "text"),
        line(json, "reply"),
        json.required("minor").bool(),
        json.required("marked").bool(),
        json.required("states").list().stream()
            .map(state -> new Event.State(line(state, "place"), lines(state, "choices")))
            .toList());
  }

  private static String line(Node json, String key) {
    return Show.visible(json.required(key).string());
  }

  private static List<String> lines(Node json, String key) {
    return json.required(key).list().stream().map(item -> Show.visible(item.string())).toList();
  }
}
