package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Rig;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    try (Workers workers = new Workers(engine, settings, terms)) {
      while (!(settings.first() && !findings.isEmpty())) {
        Optional<Workers.Played> played = timed(() -> workers.next(inTime()));
        if (played.isEmpty()) {
          break;
        }
        consider(played.get(), workers);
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
    Summary summary =
        new Summary(
            settings.name(),
            settings.seed(),
            settings.shard(),
            rig.server().description(),
            searched,
            tally,
            gaps,
            all,
            known);
    reporter.saveResult(summary);
    return summary;
  }

  private void consider(Workers.Played played, Workers workers) {
    int index = played.index();
    List<Trial> runs = played.runs();
    tally.add(played.scenario(), runs);
    Trial trial = runs.get(runs.size() - 1);
    Failure failure = trial.failure().orElse(null);
    if (failure == null) {
      tally.addLapse(trial.run());
      return;
    }

    if (findings.excuses(trial)) {
      tally.addExcused(trial);
      return;
    }
    Scenario rest =
        timed(
            () -> {
              workers.rest();
              return findings.past(trial.run().scenario());
            });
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
    Duration starting = rig.subject().startUp().minus(startUp).dividedBy(settings.workers());
    searched = searched.plusNanos(Math.max(0, System.nanoTime() - began - starting.toNanos()));
    return result;
  }

  private boolean inTime() {
    return settings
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
