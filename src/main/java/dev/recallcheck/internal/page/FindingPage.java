package dev.recallcheck.internal.page;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.report.ExplainedFinding;
import dev.recallcheck.internal.report.Report;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One finding: on a page of its own, or as a part of its check's.
 *
 * @param level that of its first heading
 */
public record FindingPage(Element html, int level) {
  private static final Pattern NOTE_PLACE = Pattern.compile("</h1>(<p class=\"known\">[^<]*</p>)?");

  public static String of(ExplainedFinding explained) {
    Report report = explained.report();
    return PageLayout.around(
        Words.of(report.anomaly()) + ": " + explained.explanation().summary(),
        Show.visible(report.check()) + " on " + report.server(),
        main -> new FindingPage(main, 1).write(explained));
  }

  /** A page of {@link #of} with this note under its verdict, in place of any earlier one. */
  public static String noted(String page, @Nullable String note) {
    Object added = note == null ? "" : new Element("p").with("class", "known").text(note);
    return NOTE_PLACE.matcher(page).replaceFirst(Matcher.quoteReplacement("</h1>" + added));
  }

  public void write(ExplainedFinding explained) {
    Explanation explanation = explained.explanation();
    html.add("p", "badge fail").text(Words.of(explained.report().anomaly()));
    html.add("h" + level, "verdict").text(explanation.summary());
    html.add("ul", "facts").items(explained.facts());
    if (!explanation.allowed().isEmpty()) {
      comparison(html.add("dl", "comparison"), explanation);
    }
    if (!explanation.cause().isEmpty()) {
      Element cause = heading(html.add("div", "cause"), "Likely cause");
      cause.add("p").text(explanation.cause() + ".");
      cause.add("p", "remedy").text(explanation.remedy());
    }
    if (!explanation.phases().isEmpty()) {
      new PageTimeline(explanation).write(heading(html, "Timeline"));
    }
    ExplainedFinding.Saved saved = explained.saved();
    if (saved != null) {
      code(heading(html, "Replay"), Show.visible(saved.replay()));
    }
    explained.test().ifPresent(source -> code(heading(html, "Regression test"), source));
    if (!explained.change().isEmpty()) {
      heading(html, "If this is intended").add("p").text("The case passes once the contract says:");
      code(html, String.join("\n", explained.change()));
    }
    contract(html.add("details"), explained.report());
  }

  private static void comparison(Element list, Explanation explanation) {
    Element read = list.add("div", "read");
    read.add("dt").text("Read by ").add("code").text(explanation.witness());
    read.add("dd").text(explanation.read().isEmpty() ? "done" : explanation.read());
    Element allowed = list.add("div", "allowed");
    allowed.add("dt").text("Allowed by the contract");
    allowed.add("dd").text(explanation.allowed());
  }

  private static void contract(Element details, Report report) {
    details.add("summary").text("The contract that was checked");
    ObjectNode keys = Contracts.toJson(report.contract());
    StringJoiner lines = new StringJoiner("\n");
    keys.fieldNames().forEachRemaining(key -> lines.add(key + ": " + Json.line(keys.get(key))));
    code(details, lines.toString());
  }

  /** Returns the parent, for what follows the heading. */
  private Element heading(Element parent, String text) {
    parent.add("h" + (level + 1), "part").text(text);
    return parent;
  }

  private static void code(Element parent, String text) {
    parent.add("pre").add("code").text(text);
  }
}
