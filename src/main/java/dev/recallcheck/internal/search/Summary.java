package dev.recallcheck.internal.search;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.report.ExplainedFindingJson;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.search.Tally.Counter;
import dev.recallcheck.internal.triage.ReportedFinding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The result of a check.
 *
 * @param shard null unless it ran only a share of the scenarios
 * @param searched zero if it is not known
 * @param gaps what its set-up or its end kept it from exercising
 * @param findings shortest first, without those that are marked as known
 */
public record Summary(
    String name,
    long seed,
    @Nullable Shard shard,
    String server,
    Duration searched,
    Tally tally,
    List<String> gaps,
    List<ReportedFinding> findings,
    List<KnownFinding> known) {

  public Summary {
    // A gap may quote the error that ended the search, with the end of a log.
    gaps = gaps.stream().map(Secrets::hide).toList();
  }

  public Status status() {
    if (!findings.isEmpty()) {
      return Status.FAIL;
    }
    return tally.doubt().isPresent() ? Status.INCONCLUSIVE : Status.PASS;
  }

  /** All that was not exercised. The promises without a witness come first. */
  public List<String> notExercised() {
    SweepCount sweep = tally.sweep();
    // A check that a finding has cut short lacks most witnesses, and the list would bury the
    // finding.
    boolean cutShort = !findings.isEmpty() && sweep.run() < sweep.planned();
    List<String> unwitnessed = tally.witnesses().gaps();
    List<String> all =
        new ArrayList<>(
            cutShort && !unwitnessed.isEmpty()
                ? List.of("some promises (the check ended early, with a finding)")
                : unwitnessed);
    all.addAll(gaps);
    // Only a merge knows how many cases all shards have run.
    if (shard == null && findings.isEmpty() && sweep.run() < sweep.planned()) {
      all.add("the rest of the sweep (the check ended after " + sweep.text() + ")");
    }
    return all;
  }

  /** The findings, then what was exercised. */
  public String text() {
    return text(headline());
  }

  private String text(String headline) {
    List<String> lines = new ArrayList<>();
    findings.forEach(finding -> lines.add(finding.text() + finding.log() + "\n"));
    lines.add(headline);
    lines.addAll(coverage());
    tally.lapse().map(Secrets::hide).ifPresent(lines::add);
    return String.join("\n", lines);
  }

  /** What was exercised, and what was not. */
  public List<String> coverage() {
    List<String> lines = new ArrayList<>();
    if (tally.sweep().planned() > 0) {
      lines.add("  sweep: " + sweepText());
    }
    lines.add(
        "  %s with gated races, %s with free-running threads, %s with clock moves; %s discarded, %s undecided"
            .formatted(
                tally.count(Counter.GATED),
                tally.count(Counter.FREE),
                tally.count(Counter.CLOCK_MOVES),
                tally.count(Counter.DISCARDED),
                tally.count(Counter.UNDECIDED)));
    addCounts(lines, "evidence", witnessed());
    addCounts(lines, "faults", tally.faults());
    addCounts(lines, "rejected input", tally.rejections());
    known.forEach(finding -> lines.add("  " + finding.text()));
    if (tally.count(Counter.REPEATS) > 0) {
      lines.add("  scenarios that met a finding again: " + tally.count(Counter.REPEATS));
    }
    if (tally.saved() > 0) {
      lines.add("  saved reports replayed: " + tally.saved());
    }
    if (!notExercised().isEmpty()) {
      lines.add("  not exercised: " + String.join("; ", notExercised()));
    }
    return lines;
  }

  private String sweepText() {
    SweepCount sweep = tally.sweep();
    boolean flawless =
        status() == Status.PASS && tally.unproven() + tally.count(Counter.REPEATS) == 0;
    return flawless && sweep.run() == sweep.planned()
        ? String.format(Locale.ROOT, "all %,d small cases hold", sweep.planned())
        : sweep.text() + " were run";
  }

  /** The counts of the promises that have a witness. */
  public Map<String, Integer> witnessed() {
    Map<String, Integer> counts = tally.witnesses().counts();
    counts.values().removeIf(count -> count == 0);
    return counts;
  }

  /** The lines as a file may hold them: without the end of a log, which may follow one. */
  public static List<String> withoutLogs(List<String> lines) {
    return lines.stream().flatMap(line -> line.lines().limit(1)).toList();
  }

  public String headline() {
    return verdict() + (searched.isZero() ? "" : " in " + seconds(1) + " s");
  }

  /** The time searched, with so many decimals. */
  public String seconds(int decimals) {
    return String.format(Locale.ROOT, "%." + decimals + "f", searched.toMillis() / 1000.0);
  }

  private String verdict() {
    String detail =
        switch (status()) {
          case FAIL -> " (" + Show.count(findings.size(), "finding") + ")";
          case INCONCLUSIVE -> " (" + tally.doubt().orElseThrow() + ")";
          case PASS -> "";
        };
    String check = Show.visible(name) + " on " + server + ", seed " + seed;
    String share = shard == null ? "" : ", shard " + shard;
    String size = tally.scenarios() + " scenarios, " + tally.count(Counter.CALLS) + " operations";
    return Words.of(status()) + detail + ": " + check + share + ": " + size;
  }

  private static void addCounts(List<String> lines, String title, Map<String, Integer> counts) {
    StringJoiner line = new StringJoiner(", ", "  " + title + ": ", "");
    counts.forEach((name, count) -> line.add(name + " " + count));
    if (!counts.isEmpty()) {
      lines.add(line.toString());
    }
  }

  public ObjectNode json() {
    ObjectNode json = Json.object().put("verdict", Words.of(status()));
    json.put("scenarios", tally.scenarios()).put("ops", tally.count(Counter.CALLS));
    ArrayNode list = json.putArray("findings");
    for (ReportedFinding finding : findings) {
      Report report = finding.report();
      ObjectNode item =
          list.addObject()
              .put("anomaly", Words.of(report.anomaly()))
              .put("steps", report.steps())
              .put("replays", report.replays())
              .put("reproduced", report.reproduced())
              .put("report", Objects.toString(finding.file(), null))
              .put("summary", report.summary());
      if (shard != null) {
        ExplainedFindingJson.write(finding.explained(), item);
        item.set("replayAround", Json.tree(finding.hint().words()));
      }
    }
    json.put("check", name).put("server", server).put("seed", seed);
    if (shard != null) {
      json.put("shard", shard.toString()).set("gaps", Json.tree(gaps));
      tally.witnesses().writeForMerge(json);
    }
    tally.write(json);
    json.set("notExercised", Json.tree(notExercised()));
    json.set("known", Json.tree(known));
    // Without the time, so that one seed gives one line.
    return json.put("text", text(verdict()));
  }
}
