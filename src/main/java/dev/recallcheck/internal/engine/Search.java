package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Rig;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One check: replays the saved reports, then generates scenarios until a limit is reached. */
final class Search {
  private final Engine engine;
  private final Rig rig;
  private final Settings settings;
  private final Trials trials;
  private final Investigator investigator;
  private final Reporter reporter;
  private final Findings findings = new Findings();
  private final Tally tally = new Tally();
  private Duration searched = Duration.ZERO;

  Search(Engine engine, Settings settings) {
    this.engine = engine;
    this.rig = engine.rig();
    this.settings = settings;
    this.trials = new Trials(rig);
    this.investigator = new Investigator(rig);
    this.reporter = new Reporter(engine, settings);
  }

  Summary run(Map<Path, Report> saved) {
    List<KnownFinding> known = new SavedReports(engine, reporter, findings, tally).replay(saved);
    Terms terms = engine.terms(settings.faults());
    List<String> gaps = Gaps.of(rig, terms, settings.faults());
    try {
      for (int index = 0; goesOn(index); index++) {
        search(terms, index);
      }
    } catch (SetupException e) {
      if (findings.isEmpty()) {
        throw e;
      }
      gaps.add("the rest of the search (" + e.getMessage() + ")");
    }
    List<Discovery> all =
        findings.simplestFirst().stream()
            .map(f -> f.file() == null ? reporter.save(f) : f)
            .toList();
    return new Summary(
        settings.name(),
        settings.seed(),
        rig.server().description(),
        searched,
        tally,
        gaps,
        all,
        known);
  }

  private void search(Terms terms, int index) {
    Scenario scenario = timed(() -> Generator.scenario(terms, settings.seed(), index));
    List<Trial> runs = timed(() -> trials.all(scenario));
    tally.add(scenario, runs);
    Trial trial = runs.get(runs.size() - 1);
    Failure failure = trial.failure().orElse(null);
    if (failure == null) {
      tally.addLapse(trial.run());
      return;
    }
    if (failure.anomaly().compareTo(Anomaly.HANG) <= 0) {
      // Chroma can be left failing every write, which no reset mends.
      rig.server().renew();
    }
    if (findings.excuses(trial)) {
      tally.addExcused(trial);
      return;
    }
    Scenario rest = findings.past(trial.run().scenario());
    Trial past = rest.equals(trial.run().scenario()) ? trial : timed(() -> trials.run(rest));
    if (past.failure()
        .filter(again -> !findings.explains(again) && !findings.excuses(past))
        .isPresent()) {
      if (findings.hasRoom()) {
        investigate(past, index);
      }
      return;
    }
    tally.addRepeat(past);
    if (findings.worthSecondLook(failure)) {
      investigate(trial, index);
    }
  }

  /** Starting a child process is start-up, whenever it happens. */
  private <T> T timed(Supplier<T> work) {
    long began = System.nanoTime();
    Duration startUp = rig.subject().startUp();
    T result = work.get();
    searched =
        searched.plusNanos(System.nanoTime() - began).minus(rig.subject().startUp()).plus(startUp);
    return result;
  }

  private boolean goesOn(int index) {
    return !(settings.first() && !findings.isEmpty())
        && (settings.scenarios() == null || index < settings.scenarios())
        && settings
            .timeOn(rig.server().kind())
            .map(limit -> searched.compareTo(limit) < 0)
            .orElse(true);
  }

  private void investigate(Trial sighting, int index) {
    Investigator.Case found = investigator.investigate(sighting, findings::explains).orElse(null);
    if (found == null) {
      tally.discard();
      tally.addLapse(sighting.run());
    } else if (found.failure().trimmed().steps().isEmpty()) {
      throw new SetupException(found.violation().summary() + found.trial().run().log());
    } else if (findings.anyInHand()
        && !findings.explains(found.failure())
        && (findings.excuses(found.trial())
            || investigator.holdsKnown(found, findings::explainsDirectly))) {
      findings.addVariant(found.failure());
    } else {
      int steps = sighting.failure().orElseThrow().counted().size();
      Report.Origin origin = new Report.Origin(settings.seed(), index, steps);
      findings.add(found.failure(), () -> reporter.describe(found, origin, searched));
    }
  }
}
