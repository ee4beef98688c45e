package dev.recallcheck.internal.files;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.format.AtomicFile;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.History;
import java.io.IOException;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Histories to and from their files. */
public final class Histories {
  static final String FORMAT = "recallcheck-history";
  static final int VERSION = 1;

  private Histories() {}

  /**
   * Reads a history.
   *
   * @param contract null for the default contract of the memory that the operations show
   * @param unit what its times count, if they are numbers and that is known
   */
  public static HistoryFile read(
      Path file, @Nullable Contract contract, @Nullable HistoryTimeUnit unit) {
    return read(file, contract, unit, calls -> {});
  }

  /** The same, telling now and then how many calls it has read. */
  public static HistoryFile read(
      Path file,
      @Nullable Contract contract,
      @Nullable HistoryTimeUnit unit,
      IntConsumer progress) {
    HistoryReader reader = new HistoryReader(contract, progress);
    Documents.eachItem(file, FileType.HISTORY, reader::add);
    return reader.finish(file.toString(), unit);
  }

  /** Saves the history of a run with all that its verdict depends on, and makes the folder. */
  public static void write(History history, Path file) throws IOException {
    StringJoiner lines = new StringJoiner("\n", "", "\n");
    ObjectNode header = Json.object().put("format", FORMAT).put("version", VERSION);
    lines.add(Json.line(header.put("ownRun", true).put("followsClock", history.followsClock())));
    history.calls().forEach(call -> lines.add(Json.line(line(call, history))));
    for (History.Outage outage : history.outages()) {
      ObjectNode json = Json.object().put("outage", Words.of(outage.fault()));
      json.put("start", outage.at().order());
      lines.add(Json.line(clocks(json, "startClocks", outage.at())));
    }
    AtomicFile.write(file, lines.toString());
  }

  /** What the scenario itself wrote is no secret, and the verdict depends on it. */
  private static String withoutSecrets(String text, History history) {
    String safe = Secrets.hideGiven(text);
    return safe.equals(text)
            || history.calls().stream().anyMatch(call -> call.operation().toString().contains(text))
        ? text
        : safe;
  }

  /** A call in the keys that any history has. */
  public static ObjectNode brief(Call call) {
    ObjectNode json = Json.object().put("client", call.client());
    OperationJson.write(call.operation(), json);
    OperationJson.writeResult(call, json);
    json.put("outcome", Words.of(OutcomeName.of(call.outcome())))
        .put("start", call.start().order());
    if (call.end().order() != Long.MAX_VALUE) {
      json.put(call.outcome() instanceof Outcome.Unknown ? "settled" : "end", call.end().order());
    }
    return json;
  }

  private static ObjectNode line(Call call, History history) {
    ObjectNode json = brief(call);
    if (json.has("result")) {
      json.set("result", Json.withTexts(json.get("result"), text -> withoutSecrets(text, history)));
    }
    if (call.outcome() instanceof Outcome.Unknown unknown) {
      json.put("error", unknown.message());
    } else if (call.outcome() instanceof Outcome.Rejected rejected) {
      json.put("error", rejected.message());
    } else if (call.outcome() instanceof Outcome.Conflict conflict) {
      json.put("error", conflict.message());
    } else if (call.outcome() instanceof Outcome.Threw threw) {
      json.put("error", threw.message());
    }
    json.put("step", call.step()).put("instance", call.instance());
    return clocks(clocks(json, "startClocks", call.start()), "endClocks", call.end());
  }

  private static ObjectNode clocks(ObjectNode json, String key, Moment moment) {
    json.putObject(key)
        .put("moved", moment.clock())
        .put("drift", moment.drift())
        .put("wall", moment.wall());
    return json;
  }
}
