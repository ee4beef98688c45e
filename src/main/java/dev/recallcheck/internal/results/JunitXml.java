package dev.recallcheck.internal.results;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.page.Element;
import dev.recallcheck.internal.search.KnownFinding;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.triage.ReportedFinding;
import java.nio.file.Path;
import java.util.function.Function;

/** A check's result as CI services read it: a test for each finding, or else for the check. */
final class JunitXml {
  private JunitXml() {}

  static String of(Summary summary) {
    String name = Show.visible(summary.name());
    int failures = summary.findings().size();
    int skipped = summary.known().size();
    Element suites = new Element("testsuites");
    Element suite =
        suites
            .add("testsuite")
            .with("name", name)
            .with("tests", Math.max(1, failures) + skipped)
            .with("failures", failures)
            .with("errors", summary.status() == Status.INCONCLUSIVE ? 1 : 0)
            .with("skipped", skipped)
            .with("time", summary.seconds(3));
    Function<String, Element> test =
        title -> suite.text("\n").add("testcase").with("classname", name).with("name", title);
    for (ReportedFinding finding : summary.findings()) {
      String anomaly = Words.of(finding.report().anomaly());
      Path file = finding.file();
      test.apply(file == null ? anomaly : String.valueOf(file.getFileName()))
          .add("failure")
          .with("type", anomaly)
          .with("message", finding.explained().explanation().summary())
          .text(finding.explained().fullText());
    }
    if (summary.status() != Status.FAIL) {
      Element whole = test.apply("keeps its contract");
      if (summary.status() == Status.INCONCLUSIVE) {
        whole.add("error").with("type", "inconclusive").with("message", summary.headline());
      }
    }
    for (KnownFinding known : summary.known()) {
      test.apply(known.report()).add("skipped").with("message", known.text());
    }
    String coverage = String.join("\n", Summary.withoutLogs(summary.coverage()));
    suite.text("\n").add("system-out").text(summary.headline() + "\n" + coverage);
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + suites + "\n";
  }
}
