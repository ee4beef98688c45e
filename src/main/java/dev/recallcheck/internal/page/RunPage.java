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
    return Frame.around(verdict + ": " + check, check, this::write);
  }

  private void write(Markup html) {
    html.tag("p", verdict, "class", "badge " + verdict)
        .tag("h1", sentence, "class", "verdict")
        .tag("ul", () -> facts.forEach(fact -> html.tag("li", fact)), "class", "facts");
    if (!findings.isEmpty()) {
      html.tag("h2", "Findings", "class", "part").tag("ol", () -> index(html), "class", "findings");
    }
    html.tag("h2", "Exercised", "class", "part").tag("dl", () -> counts(html), "class", "counts");
    html.tag(
        "div", () -> lists.forEach((title, lines) -> list(html, title, lines)), "class", "lists");
    for (int i = 0; i < findings.size(); i++) {
      html.tag("article", new FindingPage(html, findings.get(i), 2)::write, "id", anchor(i));
    }
  }

  private void index(Markup html) {
    for (int i = 0; i < findings.size(); i++) {
      Writeup finding = findings.get(i);
      Runnable label =
          () ->
              html.tag("span", Words.of(finding.report().anomaly()), "class", "badge fail")
                  .tag("span", " " + finding.explanation().summary() + " ", "class", "summary")
                  .tag("span", finding.facts().get(0), "class", "size");
      String target = "#" + anchor(i);
      html.tag("li", () -> html.tag("a", label, "href", target));
    }
  }

  private void counts(Markup html) {
    counts.forEach(
        (name, count) ->
            html.tag(
                "div",
                () -> html.tag("dt", name).tag("dd", String.format(Locale.ROOT, "%,d", count))));
  }

  private static void list(Markup html, String title, List<String> lines) {
    if (!lines.isEmpty()) {
      html.tag(
          "section",
          () ->
              html.tag("h2", title, "class", "part")
                  .tag("ul", () -> lines.forEach(line -> html.tag("li", line))));
    }
  }

  private static String anchor(int index) {
    return "finding-" + (index + 1);
  }
}
