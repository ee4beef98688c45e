package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.run.Rig;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One check: replays the saved reports, then generates scenarios until a limit is reached. */
final class Search {
  private final Engine engine;
  private final Rig rig;
  private final Settings settings;
  private final Investigator investigator;
  private final Findings findings = new Findings();
  private final Tally tally = new Tally();
  private Duration searched = Duration.ZERO;

  Search(Engine engine, Settings settings) {
    this.engine = engine;
    this.rig = engine.rig();
    this.settings = settings;
    this.investigator = new Investigator(rig);
  }

  Summary run(Map<Path, Report> saved) {
    saved.forEach(this::replaySaved);
    Terms terms = engine.terms(settings.faults());
    Trials trials = new Trials(rig);
    for (int index = 0; goesOn(index); index++) {
      long began = System.nanoTime();
      Scenario scenario = Generator.scenario(terms, settings.seed(), index);
      List<Trial> runs = trials.all(scenario);
      searched = searched.plusNanos(System.nanoTime() - began);
      tally.add(scenario, runs);
      Trial last = runs.get(runs.size() - 1);
      if (last.failure()
          .filter(failure -> failure.anomaly().compareTo(Anomaly.HANG) <= 0)
          .isPresent()) {
        // Chroma can be left failing every write, which no reset mends.
        rig.server().renew();
      }
      last = pastKnown(trials, last);
      if (last.failure().filter(findings::worthShrinking).isPresent()) {
        investigate(
            last,
            new Report.Origin(
                settings.seed(), index, last.failure().orElseThrow().counted().size()));
      }
    }
    List<Discovery> all =
        findings.simplestFirst().stream().map(f -> f.file() == null ? save(f) : f).toList();
    return new Summary(
        settings.name(),
        settings.seed(),
        rig.server().description(),
        searched,
        tally,
        Gaps.of(rig, terms, settings.faults()),
        all);
  }

  /**
   * A failure that a known bug may have caused is run again without the values that the bug needs.
   */
  private Trial pastKnown(Trials trials, Trial trial) {
    Scenario scenario = trial.run().scenario();
    if (trial.failure().isEmpty() || findings.pastKnown(scenario).equals(scenario)) {
      return trial;
    }
    return trials.run(findings.pastKnown(scenario));
  }

  private boolean goesOn(int index) {
    return !(settings.first() && !findings.isEmpty())
        && (settings.scenarios() == null || index < settings.scenarios())
        && settings
            .timeOn(rig.server().kind())
            .map(limit -> searched.compareTo(limit) < 0)
            .orElse(true);
  }

  private void replaySaved(Path file, Report report) {
    Replay replay;
    try {
      replay = engine.replay(report.scenario(), report.replaysNeeded());
    } catch (SetupException e) {
      throw new SetupException(
          "cannot replay " + Show.visible(file.toString()) + ": " + e.getMessage(), e);
    }
    tally.addSaved(replay);
    Trial example = replay.example();
    if (example != null) {
      Investigator.Case found = investigator.named(example, replay);
      Discovery finding = describe(found, report.origin());
      findings.addSaved(
          found.failure(),
          new Discovery(finding.report(), withHint(finding, file), file, searched));
    }
  }

  private void investigate(Trial sighting, Report.Origin origin) {
    Optional<Investigator.Case> result = investigator.investigate(sighting, findings::explains);
    if (result.isEmpty()) {
      tally.discard();
    } else if (!findings.isEmpty() && investigator.holdsKnown(result.get(), findings::explains)) {
      findings.repeated();
    } else {
      findings.add(result.get().failure(), () -> describe(result.get(), origin));
    }
  }

  private Discovery describe(Investigator.Case found, Report.Origin origin) {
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
            failure.trimmed());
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
  private Discovery save(Discovery finding) {
    Path file = Reports.place(finding.report(), settings.reports());
    String text = withHint(finding, file);
    try {
      Reports.save(finding.report(), text, file);
      return new Discovery(finding.report(), text, file, finding.foundAfter());
    } catch (IOException e) {
      String unsaved =
          finding.text() + "\n  The report could not be saved: " + Show.visible(e.toString());
      return new Discovery(finding.report(), unsaved, null, finding.foundAfter());
    }
  }

  private String withHint(Discovery finding, Path file) {
    return finding.text() + "\n  Replay: " + Show.visible(settings.replayHint().apply(file));
  }
}
