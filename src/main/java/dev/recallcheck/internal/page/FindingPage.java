package dev.recallcheck.internal.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Writeup;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One finding: on a page of its own, or as a part of its check's. */
public final class FindingPage {
  private static final Pattern NOTE_PLACE = Pattern.compile("</h1>(<p class=\"known\">[^<]*</p>)?");

  private final Markup html;
  private final Writeup writeup;
  private final Report report;
  private final Explanation explanation;
  private final int level;

  /** {@code level} is that of its first heading. */
  FindingPage(Markup html, Writeup writeup, int level) {
    this.html = html;
    this.writeup = writeup;
    this.report = writeup.report();
    this.explanation = writeup.explanation();
    this.level = level;
  }

  public static String of(Writeup writeup) {
    Report report = writeup.report();
    return Frame.around(
        Words.of(report.anomaly()) + ": " + writeup.explanation().summary(),
        Show.visible(report.check()) + " on " + report.server(),
        html -> new FindingPage(html, writeup, 1).write());
  }

  /** A page of {@link #of} with this note under its verdict, in place of any earlier one. */
  public static String noted(String page, @Nullable String note) {
    Markup added = note == null ? new Markup() : new Markup().tag("p", note, "class", "known");
    return NOTE_PLACE
        .matcher(page)
        .replaceFirst("</h1>" + Matcher.quoteReplacement(added.toString()));
  }

  void write() {
    html.tag("p", Words.of(report.anomaly()), "class", "badge fail")
        .tag("h" + level, explanation.summary(), "class", "verdict")
        .tag("ul", () -> writeup.facts().forEach(fact -> html.tag("li", fact)), "class", "facts");
    if (!explanation.allowed().isEmpty()) {
      html.tag("dl", this::comparison, "class", "comparison");
    }
    if (!explanation.cause().isEmpty()) {
      html.tag("div", this::cause, "class", "cause");
    }
    if (!explanation.phases().isEmpty()) {
      heading("Timeline");
      new Lanes(html, explanation).write();
    }
    Writeup.Saved saved = writeup.saved();
    if (saved != null) {
      heading("Replay");
      code(Show.visible(saved.replay()));
    }
    writeup.test().ifPresent(source -> heading("Regression test").code(source));
    if (!writeup.change().isEmpty()) {
      heading("If this is intended");
      html.tag("p", "The case passes once the contract says:");
      code(String.join("\n", writeup.change()));
    }
    html.tag("details", this::contract);
  }

  private void comparison() {
    html.tag(
        "div",
        () ->
            html.tag("dt", () -> html.text("Read by ").tag("code", explanation.witness()))
                .tag("dd", explanation.read().isEmpty() ? "done" : explanation.read()),
        "class",
        "read");
    html.tag(
        "div",
        () -> html.tag("dt", "Allowed by the contract").tag("dd", explanation.allowed()),
        "class",
        "allowed");
  }

  private void cause() {
    heading("Likely cause");
    html.tag("p", explanation.cause() + ".").tag("p", explanation.remedy(), "class", "remedy");
  }

  private void contract() {
    html.tag("summary", "The contract that was checked");
    StringBuilder yaml = new StringBuilder();
    JsonNode json = Contracts.toJson(report.contract());
    json.fieldNames()
        .forEachRemaining(key -> yaml.append(key + ": " + Json.line(json.get(key)) + "\n"));
    code(yaml.toString());
  }

  private FindingPage heading(String text) {
    html.tag("h" + (level + 1), text, "class", "part");
    return this;
  }

  private void code(String text) {
    html.tag("pre", () -> html.tag("code", text));
  }
}
