package dev.recallcheck.internal.page;

import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.report.Writeup;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The page of one check. It holds its findings in full, so that it can be sent on alone.
 *
 * @param verdict pass, fail or inconclusive
 * @param counts what was exercised, by name, in order
 * @param lists further lines under a heading each, in order; an empty list is left out
 */
public record RunPage(
    String check,
    String verdict,
    String sentence,
    List<String> facts,
    Map<String, Long> counts,
    Map<String, List<String>> lists,
    List<Writeup> findings) {

  public String html() {
    return PageLayout.around(verdict + ": " + check, check, this::write);
  }

  private void write(Element main) {
    main.add("p", "badge " + verdict).text(verdict);
    main.add("h1", "verdict").text(sentence);
    main.add("ul", "facts").items(facts);
    if (!findings.isEmpty()) {
      main.add("h2", "part").text("Findings");
      index(main.add("ol", "findings"));
    }
    main.add("h2", "part").text("Exercised");
    Element table = main.add("dl", "counts");
    counts.forEach((name, count) -> count(table.add("div"), name, count));
    Element sections = main.add("div", "lists");
    lists.forEach((title, lines) -> list(sections, title, lines));
    for (int i = 0; i < findings.size(); i++) {
      new FindingPage(main.add("article").with("id", anchor(i)), 2).write(findings.get(i));
    }
  }

  private void index(Element list) {
    for (int i = 0; i < findings.size(); i++) {
      Writeup finding = findings.get(i);
      Element link = list.add("li").add("a").with("href", "#" + anchor(i));
      link.add("span", "badge fail").text(Words.of(finding.report().anomaly()));
      link.add("span", "summary").text(" " + finding.explanation().summary() + " ");
      link.add("span", "size").text(finding.facts().get(0));
    }
  }

  private static void count(Element cell, String name, long count) {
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

  private static String anchor(int index) {
    return "finding-" + (index + 1);
  }
}
