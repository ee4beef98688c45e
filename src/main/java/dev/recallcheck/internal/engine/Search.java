package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.ExitHook;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Rig;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** One check: replays the saved reports, then generates scenarios until a limit is reached. */
final class Search {
  private final Engine engine;
  private final Rig rig;
  private final Settings settings;
  private final Reporter reporter;
  private final Tally tally = new Tally();
  private final SearchClock clock = new SearchClock();
  private final Triage triage;

  Search(Engine engine, Settings settings) {
    this.engine = engine;
    this.rig = engine.rig();
    this.settings = settings;
    this.reporter = new Reporter(engine, settings);
    this.triage = new Triage(engine, settings, reporter, tally, clock, this::inTime);
  }

  Summary run(Map<Path, Report> saved) {
    Terms terms = engine.terms(settings.faults());
    List<String> gaps = new CopyOnWriteArrayList<>(Gaps.of(rig, terms, settings.faults()));
    settings.watcher().began(this::progress);
    try (ExitHook unused = new ExitHook(() -> interrupt(gaps))) {
      triage.replay(saved);
      search(terms);
      // A merge knows how many scenarios all shards have run.
      if (settings.shard() == null && triage.findings().isEmpty()) {
        Gaps.ofShortSearch(tally.scenarios()).ifPresent(gaps::add);
      }
    } catch (SetupException e) {
      if (triage.findings().isEmpty()) {
        throw e;
      }
      gaps.add("the rest of the search (" + e.getMessage() + ")");
    } finally {
      settings.watcher().ended();
    }
    Summary summary = summary(gaps);
    reporter.saveResult(summary);
    return summary;
  }

  private void search(Terms terms) {
    try (Workers workers = new Workers(engine, settings, terms)) {
      while (!(settings.first() && !triage.findings().isEmpty())) {
        Optional<Workers.Played> played = clock.counting(() -> workers.next(inTime()));
        if (played.isEmpty()) {
          return;
        }
        consider(played.get(), workers);
      }
    }
  }

  private Summary summary(List<String> gaps) {
    String server = rig.server().description();
    return new Summary(
        settings.name(),
        settings.seed(),
        settings.shard(),
        server,
        clock.searched(),
        tally,
        Stream.concat(gaps.stream(), triage.gaps().stream()).toList(),
        triage.findings(),
        triage.known());
  }

  private void interrupt(List<String> gaps) {
    synchronized (tally) {
      tally.addDoubt("interrupted");
      gaps.add("the rest of the search (interrupted)");
      settings.watcher().interrupted(summary(gaps));
    }
  }

  private String progress() {
    return "seed %d: %d scenarios in %d s, %d found%s"
        .formatted(
            settings.seed(),
            tally.scenarios(),
            clock.searched().toSeconds(),
            triage.findings().size(),
            triage.doing());
  }

  private void consider(Workers.Played played, Workers workers) {
    List<Trial> runs = played.runs();
    tally.add(played.scenario(), runs);
    Trial trial = runs.get(runs.size() - 1);
    if (trial.failure().isEmpty()) {
      tally.addLapse(trial.run());
      return;
    }
    clock.counting(
        () -> {
          workers.rest();
          return true;
        });
    triage.consider(trial, played.index());
  }

  private boolean inTime() {
    return settings.hasTime(rig.server().kind(), clock.searched(), tally.scenarios());
  }
}
