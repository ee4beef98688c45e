package dev.recallcheck.internal.results;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.page.RunPage;
import dev.recallcheck.internal.search.KnownFinding;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.search.Tally;
import dev.recallcheck.internal.search.Tally.Counter;
import dev.recallcheck.internal.triage.ReportedFinding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Chooses what the page of a check says. */
final class SummaryPage {
  private SummaryPage() {}

  static String of(Summary summary) {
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
            summary.findings().stream().map(ReportedFinding::writeup).toList())
        .html();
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
      facts.add(summary.seconds(1) + " s of search");
    }
    if (summary.tally().saved() > 0) {
      facts.add(Show.count(summary.tally().saved(), "saved report") + " replayed");
    }
    return facts;
  }

  private static Map<String, Long> counts(Tally tally) {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("scenarios", (long) tally.scenarios());
    counts.put("operations", tally.count(Counter.CALLS));
    counts.put("with gated races", tally.count(Counter.GATED));
    counts.put("with free threads", tally.count(Counter.FREE));
    counts.put("with clock moves", tally.count(Counter.CLOCK_MOVES));
    counts.put(
        "discarded or undecided", tally.count(Counter.DISCARDED) + tally.count(Counter.UNDECIDED));
    return counts;
  }

  private static List<String> counted(Map<String, Integer> counts, String unit) {
    return counts.entrySet().stream()
        .map(each -> each.getKey() + " in " + Show.count(each.getValue(), unit))
        .toList();
  }
}
