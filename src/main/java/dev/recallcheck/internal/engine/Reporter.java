package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.run.Rig;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.shrink.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Turns a minimal case into a report and its text, and saves them. */
final class Reporter {
  private final Engine engine;
  private final Settings settings;

  Reporter(Engine engine, Settings settings) {
    this.engine = engine;
    this.settings = settings;
  }

  Discovery describe(Investigator.Case found, Report.Origin origin, Duration searched) {
    Rig rig = engine.rig();
    Subject.Topology topology = rig.subject().topology();
    Failure failure = found.failure();
    Report report =
        new Report(
            settings.name(),
            rig.server().kind(),
            engine.spec().persistent(),
            topology,
            rig.contract(),
            found.violation().anomaly(),
            found.violation().summary(),
            failure.counted().size(),
            found.replay().replays(),
            found.replay().reproduced(),
            origin,
            failure.trimmed(),
            null);
    String facts = "shrunk from " + origin.steps() + ", " + found.replay().rate();
    if (failure.scenario().clients().size() > 1) {
      facts += ", " + FindingText.topology(topology);
    }
    List<String> lines = FindingText.lines(found.trial(), found.violation(), facts);
    Relaxations.allowing(rig, found)
        .ifPresent(
            change ->
                lines.add(
                    "  If this is intended, say so in the contract: "
                        + change.replace("\n", "  and  ")));
    return new Discovery(report, String.join("\n", lines), null, searched);
  }

  /** A finding that cannot be saved is still shown. */
  Discovery save(Discovery finding) {
    Discovery placed = in(Reports.place(finding.report(), settings.reports()), finding);
    try {
      Reports.save(placed.report(), placed.text(), Objects.requireNonNull(placed.file()));
      return placed;
    } catch (IOException e) {
      String unsaved =
          finding.text() + "\n  The report could not be saved: " + Show.visible(e.toString());
      return new Discovery(finding.report(), unsaved, null, finding.foundAfter());
    }
  }

  /** The finding as it reads once it is in this file. */
  Discovery in(Path file, Discovery finding) {
    String text = finding.text() + "\n  Replay: " + Show.visible(settings.replayHint().apply(file));
    return new Discovery(finding.report(), text, file, finding.foundAfter());
  }
}
