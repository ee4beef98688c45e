package dev.recallcheck.internal.search;

import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.report.Writeup;
import dev.recallcheck.internal.report.WriteupJson;
import dev.recallcheck.internal.shrink.Complexity;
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
  private final List<Discovery> findings = new ArrayList<>();

  private Merge() {}

  /** The file in which a shard leaves its result. */
  public static String fileName(Shard shard) {
    return "shard-" + shard.number() + "-of-" + shard.count() + ".jsonl";
  }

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
        merge.distinct().stream().map(finding -> save(finding, reports)).toList(),
        List.copyOf(merge.known.values()));
  }

  private void add(Node result, Node first) {
    if (!identity(result).equals(identity(first))) {
      throw result.error(
          "this result is of "
              + identity(result)
              + ", and the one in "
              + first.file()
              + " of "
              + identity(first));
    }
    Node earlier = byShard.putIfAbsent(shard(result).number(), result);
    if (earlier != null) {
      if (Objects.equals(earlier.plain(), result.plain())) {
        return;
      }
      throw result.error("shard " + shard(result) + " has another result in " + earlier.file());
    }
    tally.addWritten(result);
    result.required("gaps").list().forEach(gap -> gaps.add(Show.visible(gap.text())));
    result.required("known").list().stream()
        .map(KnownFinding::read)
        .forEach(each -> known.merge(each.file(), each, (a, b) -> a.shows() ? a : b));
    result.required("findings").list().stream()
        .map(finding -> new Discovery(WriteupJson.read(finding), "", null, Duration.ZERO, null))
        .forEach(findings::add);
  }

  private static Shard shard(Node result) {
    return Shard.parse(
        result
            .optional("shard")
            .orElseThrow(() -> result.error("this is not the result of a check with --shard"))
            .text());
  }

  private static long seed(Node result) {
    return result.required("seed").whole(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  private static String identity(Node result) {
    int count = shard(result).count();
    return "%s with seed %d in %d shards"
        .formatted(Show.quoted(result.required("check").text()), seed(result), count);
  }

  /**
   * The simplest finding of each bug, and of equals the one that an unsharded check meets first.
   */
  private List<Discovery> distinct() {
    findings.sort(
        Comparator.comparingInt((Discovery f) -> f.report().steps())
            .thenComparing(f -> Complexity.of(f.report().scenario()))
            .thenComparingInt(f -> f.report().origin().scenario()));
    List<Discovery> kept = new ArrayList<>();
    for (Discovery finding : findings) {
      if (kept.stream()
          .noneMatch(other -> other.report().signature().isTwinOf(finding.report().signature()))) {
        kept.add(finding);
      }
    }
    return kept;
  }

  private static Discovery save(Discovery finding, Path reports) {
    Path file = Reports.place(finding.report(), reports);
    String word = Show.visible(ShellWords.quote(file.toString()));
    Writeup.Saved old = finding.writeup().saved();
    return finding.savedAs(
        old == null
            ? new Writeup.Saved(file, "run the check again; it starts with " + word, null)
            : new Writeup.Saved(
                file,
                old.replay().replace(ShellWords.quote(old.file().toString()), word),
                old.test()));
  }
}
