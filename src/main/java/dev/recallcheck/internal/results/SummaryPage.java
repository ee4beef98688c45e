package dev.recallcheck.internal.results;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.page.Element;
import dev.recallcheck.internal.page.FindingPage;
import dev.recallcheck.internal.page.PageLayout;
import dev.recallcheck.internal.report.ExplainedFinding;
import dev.recallcheck.internal.search.KnownFinding;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.search.Tally;
import dev.recallcheck.internal.search.Tally.Counter;
import dev.recallcheck.internal.triage.ReportedFinding;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The page of one check. It holds its findings in full, so that it can be sent on alone. */
final class SummaryPage {
  private SummaryPage() {}

  static String of(Summary summary) {
    String check = Show.visible(summary.name());
    String title = Words.of(summary.status()) + ": " + check;
    return PageLayout.around(title, check, main -> write(main, summary));
  }

  private static void write(Element main, Summary summary) {
    String verdict = Words.of(summary.status());
    main.add("p", "badge " + verdict).text(verdict);
    main.add("h1", "verdict").text(sentence(summary));
    main.add("ul", "facts").items(facts(summary));
    List<ExplainedFinding> findings =
        summary.findings().stream().map(ReportedFinding::explained).toList();
    if (!findings.isEmpty()) {
      main.add("h2", "part").text("Findings");
      index(main.add("ol", "findings"), findings);
    }
    main.add("h2", "part").text("Exercised");
    Tally tally = summary.tally();
    Element table = main.add("dl", "counts");
    count(table, "scenarios", tally.scenarios());
    count(table, "operations", tally.count(Counter.CALLS));
    count(table, "with gated races", tally.count(Counter.GATED));
    count(table, "with free threads", tally.count(Counter.FREE));
    count(table, "with clock moves", tally.count(Counter.CLOCK_MOVES));
    count(table, "discarded or undecided", tally.unproven());
    Element lists = main.add("div", "lists");
    list(lists, "Evidence", counted(summary.witnessed(), "scenario"));
    list(lists, "Faults", counted(tally.faults(), "scenario"));
    list(lists, "Rejected input", counted(tally.rejections(), "call"));
    list(lists, "Not exercised", Summary.withoutLogs(summary.notExercised()));
    list(lists, "Known findings", summary.known().stream().map(KnownFinding::text).toList());
    for (int i = 0; i < findings.size(); i++) {
      new FindingPage(main.add("article").with("id", anchor(i)), 2).write(findings.get(i));
    }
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

  private static void index(Element list, List<ExplainedFinding> findings) {
    for (int i = 0; i < findings.size(); i++) {
      ExplainedFinding finding = findings.get(i);
      Element link = list.add("li").add("a").with("href", "#" + anchor(i));
      link.add("span", "badge fail").text(Words.of(finding.report().anomaly()));
      link.add("span", "summary").text(" " + finding.explanation().summary() + " ");
      link.add("span", "size").text(finding.facts().get(0));
    }
  }

  private static String anchor(int index) {
    return "finding-" + (index + 1);
  }

  private static void count(Element table, String name, long count) {
    Element cell = table.add("div");
    cell.add("dt").text(name);
    cell.add("dd").text(String.format(Locale.ROOT, "%,d", count));
  }

  private static void list(Element parent, String title, List<String> lines) {
    if (!lines.isEmpty()) {
      Element section = parent.add("section");
      section.add("h2", "part").text(title);
      section.add("ul").items(lines);
    }
  }

  private static List<String> counted(Map<String, Integer> counts, String unit) {
    return counts.entrySet().stream()
        .map(each -> each.getKey() + " in " + Show.count(each.getValue(), unit))
        .toList();
  }
}
