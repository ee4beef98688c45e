package dev.recallcheck.internal.search;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.page.RunPage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Chooses what the page of a check says. */
final class Overview {
  private Overview() {}

  static RunPage of(Summary summary) {
    Tally tally = summary.tally();
    Map<String, List<String>> lists = new LinkedHashMap<>();
    lists.put("Evidence", counted(summary.witnessed(), "scenario"));
    lists.put("Faults", counted(tally.faults(), "scenario"));
    lists.put("Rejected input", counted(tally.rejections(), "call"));
    lists.put("Not exercised", Summary.withoutLogs(summary.notExercised()));
    lists.put("Known findings", summary.known().stream().map(KnownFinding::text).toList());
    return new RunPage(
        Show.visible(summary.name()),
        Words.of(summary.status()),
        sentence(summary),
        facts(summary),
        counts(tally),
        lists,
        summary.findings().stream().map(Discovery::writeup).toList());
  }

  private static String sentence(Summary summary) {
    return switch (summary.status()) {
      case FAIL ->
          "The layer breaks its contract: " + Show.count(summary.findings().size(), "finding");
      case INCONCLUSIVE -> "This is no pass: " + summary.tally().doubt().orElseThrow();
      case PASS ->
          (summary.known().stream().anyMatch(KnownFinding::shows)
                  ? "Nothing but known findings showed in "
                  : "The layer kept its contract in ")
              + Show.count(summary.tally().scenarios(), "scenario");
    };
  }

  private static List<String> facts(Summary summary) {
    List<String> facts =
        new ArrayList<>(List.of("on " + summary.server(), "seed " + summary.seed()));
    if (summary.shard() != null) {
      facts.add("shard " + summary.shard());
    }
    if (!summary.searched().isZero()) {
      facts.add(
          String.format(Locale.ROOT, "%.1f s of search", summary.searched().toMillis() / 1000.0));
    }
    if (summary.tally().saved() > 0) {
      facts.add(Show.count(summary.tally().saved(), "saved report") + " replayed");
    }
    return facts;
  }

  private static Map<String, Long> counts(Tally tally) {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("scenarios", (long) tally.scenarios());
    counts.put("operations", tally.calls());
    counts.put("with gated races", (long) tally.gated());
    counts.put("with free threads", (long) tally.free());
    counts.put("with clock moves", (long) tally.clockMoves());
    counts.put("discarded or undecided", (long) tally.discarded() + tally.undecided());
    return counts;
  }

  private static List<String> counted(Map<String, Integer> counts, String unit) {
    return counts.entrySet().stream()
        .map(each -> each.getKey() + " in " + Show.count(each.getValue(), unit))
        .toList();
  }
}
