package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.report.Contracts;
import dev.recallcheck.internal.report.Json;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.report.WholeFile;
import dev.recallcheck.internal.run.Rig;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.shrink.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns a minimal case into a report and its text, and saves them. */
final class Reporter {
  private final Engine engine;
  private final Settings settings;
  private final Set<Path> created = new HashSet<>();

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
    Optional<String> change = Relaxations.allowing(rig, found);
    change.ifPresent(
        yaml ->
            lines.add(
                "  If this is intended, say so in the contract: " + yaml.replace("\n", "  and  ")));
    return new Discovery(
        report,
        String.join("\n", lines),
        FindingText.log(found.trial()),
        change.map(yaml -> Contracts.with(rig.contract(), yaml)).orElse(null),
        null,
        searched);
  }

  /** A finding is saved at once, so that a check which is killed does not lose it. */
  Discovery save(Discovery finding) {
    Path file = Reports.place(finding.report(), settings.reports());
    if (!Files.exists(file)) {
      created.add(file);
    }
    return finding.savedAs(file, withHint(finding, file));
  }

  /** Deletes the reports that this check has made and has since found simpler cases for. */
  void keepOnly(List<Discovery> findings) {
    for (Path file : List.copyOf(created)) {
      if (findings.stream().noneMatch(finding -> file.equals(finding.file()))) {
        created.remove(file);
        try {
          Reports.delete(file);
        } catch (IOException ignored) {
          // It stays, and is a true report.
        }
      }
    }
  }

  /** Leaves a shard's result for the merge, which will say so if it is missing. */
  void saveResult(Summary summary) {
    Shard shard = summary.shard();
    try {
      if (shard != null) {
        WholeFile.write(
            settings.reports().resolve(Merge.fileName(shard)), Json.line(summary.json()) + "\n");
      }
    } catch (IOException e) {
      engine.announce("The shard's result could not be saved: " + Show.visible(e.toString()));
    }
  }

  /** A finding whose report is in this file already. */
  Discovery in(Path file, Discovery finding) {
    return finding.in(file, withHint(finding, file));
  }

  private String withHint(Discovery finding, Path file) {
    return finding.text() + "\n  Replay: " + Show.visible(settings.replayHint().apply(file));
  }
}
