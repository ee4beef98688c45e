package dev.recallcheck.internal.search;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.page.Markup;
import java.nio.file.Path;
import java.util.Locale;

/**
 * A check's result in the XML that CI services read: a test for each finding, or else for the
 * check.
 */
final class JunitXml {
  private final Markup xml = new Markup();
  private final Summary summary;
  private final String name;

  private JunitXml(Summary summary) {
    this.summary = summary;
    this.name = Show.visible(summary.name());
  }

  static String of(Summary summary) {
    JunitXml result = new JunitXml(summary);
    result.xml.verbatim("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    return result.xml.tag("testsuites", result::suite) + "\n";
  }

  private void suite() {
    int failures = summary.findings().size();
    int skipped = summary.known().size();
    xml.tag(
        "testsuite",
        this::tests,
        "name",
        name,
        "tests",
        String.valueOf(Math.max(1, failures) + skipped),
        "failures",
        String.valueOf(failures),
        "errors",
        summary.status() == Status.INCONCLUSIVE ? "1" : "0",
        "skipped",
        String.valueOf(skipped),
        "time",
        String.format(Locale.ROOT, "%.3f", summary.searched().toMillis() / 1000.0));
  }

  private void tests() {
    for (Discovery finding : summary.findings()) {
      String anomaly = Words.of(finding.report().anomaly());
      String message = finding.writeup().explanation().summary();
      Path file = finding.file();
      test(
          file == null ? anomaly : String.valueOf(file.getFileName()),
          () ->
              xml.tag(
                  "failure", finding.writeup().fullText(), "type", anomaly, "message", message));
    }
    if (summary.status() != Status.FAIL) {
      test("keeps its contract", this::doubt);
    }
    for (KnownFinding known : summary.known()) {
      test(known.file(), () -> xml.tag("skipped", "", "message", known.text()));
    }
    xml.tag(
        "system-out",
        summary.headline() + "\n" + String.join("\n", Summary.withoutLogs(summary.coverage())));
  }

  private void doubt() {
    if (summary.status() == Status.INCONCLUSIVE) {
      xml.tag("error", "", "type", "inconclusive", "message", summary.headline());
    }
  }

  private void test(String title, Runnable outcome) {
    xml.verbatim("\n").tag("testcase", outcome, "classname", name, "name", title).verbatim("\n");
  }
}
