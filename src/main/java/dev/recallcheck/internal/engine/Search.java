package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.ExitHook;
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
import java.util.concurrent.CopyOnWriteArrayList;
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
  private volatile Duration searched = Duration.ZERO;
  private volatile List<Discovery> soFar = List.of();
  private volatile String doing = "";

  Search(Engine engine, Settings settings) {
    this.engine = engine;
    this.rig = engine.rig();
    this.settings = settings;
    this.trials = new Trials(rig);
    this.investigator = new Investigator(rig);
    this.reporter = new Reporter(engine, settings);
  }

  Summary run(Map<Path, Report> saved) {
    Terms terms = engine.terms(settings.faults());
    List<String> gaps = new CopyOnWriteArrayList<>(Gaps.of(rig, terms, settings.faults()));
    List<KnownFinding> known = new CopyOnWriteArrayList<>();
    settings.watcher().began(this::progress);
    try (ExitHook unused = new ExitHook(() -> interrupt(gaps, known))) {
      doing = saved.isEmpty() ? "" : ", replaying saved reports";
      known.addAll(new SavedReports(engine, reporter, findings, tally).replay(saved));
      soFar = findings.simplestFirst();
      doing = "";
      search(terms);
      // A merge knows how many scenarios all shards have run.
      if (settings.shard() == null && findings.isEmpty()) {
        Gaps.ofShortSearch(tally.scenarios()).ifPresent(gaps::add);
      }
    } catch (SetupException e) {
      if (soFar.isEmpty()) {
        throw e;
      }
      gaps.add("the rest of the search (" + e.getMessage() + ")");
    } finally {
      settings.watcher().ended();
    }
    Summary summary = summary(gaps, known);
    reporter.saveResult(summary);
    return summary;
  }

  private void search(Terms terms) {
    try (Workers workers = new Workers(engine, settings, terms)) {
      while (!(settings.first() && !findings.isEmpty())) {
        Optional<Workers.Played> played = timed(() -> workers.next(inTime()));
        if (played.isEmpty()) {
          return;
        }
        consider(played.get(), workers);
      }
    }
  }

  private Summary summary(List<String> gaps, List<KnownFinding> known) {
    String server = rig.server().description();
    return new Summary(
        settings.name(),
        settings.seed(),
        settings.shard(),
        server,
        searched,
        tally,
        gaps,
        soFar,
        known);
  }

  private void interrupt(List<String> gaps, List<KnownFinding> known) {
    synchronized (tally) {
      tally.addDoubt("interrupted");
      gaps.add("the rest of the search (interrupted)");
      settings.watcher().interrupted(summary(gaps, known));
    }
  }

  private String progress() {
    return "seed %d: %d scenarios in %d s, %d found%s"
        .formatted(settings.seed(), tally.scenarios(), searched.toSeconds(), soFar.size(), doing);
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
    if (findings.worthSecondLook(failure) && inTime()) {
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
    return settings.hasTime(rig.server().kind(), searched, tally.scenarios());
  }

  /** Only a shrink that gives a new finding comes on top of the time to search. */
  private void investigate(Trial sighting, int index) {
    long began = System.nanoTime();
    doing = ", shrinking a failure";
    shrink(sighting, index);
    doing = "";
    List<Discovery> now = findings.simplestFirst();
    if (now.size() == soFar.size()) {
      searched = searched.plusNanos(System.nanoTime() - began);
    }
    reporter.keepOnly(now);
    soFar = now;
  }

  private void shrink(Trial sighting, int index) {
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
      findings.add(
          found.failure(), () -> reporter.save(reporter.describe(found, origin, searched)));
    }
  }
}
