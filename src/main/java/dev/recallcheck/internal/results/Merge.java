package dev.recallcheck.internal.results;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.report.ExplainedFinding;
import dev.recallcheck.internal.report.ExplainedFindingJson;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.search.KnownFinding;
import dev.recallcheck.internal.search.Shard;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.search.Tally;
import dev.recallcheck.internal.shrink.Complexity;
import dev.recallcheck.internal.similarity.Signature;
import dev.recallcheck.internal.triage.ReplayHint;
import dev.recallcheck.internal.triage.ReportedFinding;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Joins the results of a check's shards into one, with each bug once. */
public final class Merge {
  private final Tally tally = new Tally(List.of());
  private final Map<Integer, Node> byShard = new TreeMap<>();
  private final Set<String> gaps = new LinkedHashSet<>();
  private final Map<String, KnownFinding> known = new LinkedHashMap<>();
  private final List<ReportedFinding> findings = new ArrayList<>();

  private Merge() {}

  /**
   * Merges the results, and saves the reports that remain.
   *
   * @param results the lines that the shards printed or saved; at least one
   */
  public static Summary of(List<Node> results, Path reports) {
    Merge merge = new Merge();
    Node first = results.get(0);
    results.forEach(result -> merge.add(result, first));
    int count = shard(first).count();
    List<String> missing =
        IntStream.rangeClosed(1, count)
            .filter(number -> !merge.byShard.containsKey(number))
            .mapToObj(number -> number + "/" + count)
            .toList();
    if (!missing.isEmpty()) {
      merge.tally.addDoubt("no result of shard " + String.join(", ", missing));
      merge.gaps.add("shard " + String.join(", ", missing) + " (no result)");
    }
    return new Summary(
        first.required("check").text(),
        seed(first),
        null,
        Show.visible(first.required("server").text()),
        Duration.ZERO,
        merge.tally,
        List.copyOf(merge.gaps),
        merge.saveDistinct(reports),
        List.copyOf(merge.known.values()));
  }

  private void add(Node result, Node first) {
    if (!identity(result).equals(identity(first))) {
      throw result.error(
          "this result is of %s, and the one in %s of %s"
              .formatted(identity(result), first.file(), identity(first)));
    }
    Node earlier = byShard.putIfAbsent(shard(result).number(), result);
    if (earlier != null) {
      if (Objects.equals(earlier.plain(), result.plain())) {
        return;
      }
      throw result.error("shard " + shard(result) + " has another result in " + earlier.file());
    }
    try {
      tally.addWritten(result);
      result.required("gaps").list().forEach(gap -> gaps.add(Show.visible(gap.text())));
      result.required("known").list().stream()
          .map(each -> Json.bind(each, KnownFinding.class))
          .forEach(each -> known.merge(each.report(), each, (a, b) -> a.shows() ? a : b));
      result.required("findings").list().forEach(each -> findings.add(finding(each)));
    } catch (SetupException e) {
      throw new SetupException(
          e.getMessage()
              + "; it is damaged, or from another version of RecallCheck. Run the shards and the merge with the same version",
          e);
    }
  }

  private static Shard shard(Node result) {
    String problem = "this is not the result of a check with --shard";
    return Shard.parse(result.optional("shard").orElseThrow(() -> result.error(problem)).text());
  }

  private static long seed(Node result) {
    return result.required("seed").whole(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  private static String identity(Node result) {
    int count = shard(result).count();
    return "%s with seed %s in %s shards"
        .formatted(Show.quoted(result.required("check").text()), seed(result), count);
  }

  /** Saves the simplest finding of each bug: of equals the first that an unsharded check meets. */
  private List<ReportedFinding> saveDistinct(Path reports) {
    findings.sort(
        Comparator.comparingInt((ReportedFinding f) -> f.report().steps())
            .thenComparing(f -> Complexity.of(f.report().scenario()))
            .thenComparingInt(f -> f.report().origin().scenario()));
    List<ReportedFinding> kept = new ArrayList<>();
    for (ReportedFinding finding : findings) {
      Signature signature = finding.report().signature();
      if (kept.stream().noneMatch(other -> other.report().signature().isTwinOf(signature))) {
        kept.add(finding);
      }
    }
    return kept.stream().map(each -> each.savedAs(Reports.place(each.report(), reports))).toList();
  }

  private static ReportedFinding finding(Node json) {
    ExplainedFinding explained = ExplainedFindingJson.read(json);
    List<String> words = List.of(Json.bind(json.required("replayAround"), String[].class));
    ReplayHint hint =
        new ReplayHint(words, explained.saved() == null ? null : explained.saved().test());
    return new ReportedFinding(explained, hint, "", null, null);
  }
}
