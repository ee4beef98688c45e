package dev.recallcheck.internal.search;

import dev.recallcheck.internal.ExitHook;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Setup;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One check: replays the saved reports, then generates scenarios until a limit is reached. */
final class Search {
  private final Engine engine;
  private final Setup setup;
  private final Settings settings;
  private final Reporter reporter;
  private final Terms terms;
  private final Tally tally;
  private final Aiming aiming;
  private final SearchClock clock = new SearchClock();
  private final Triage triage;

  Search(Engine engine, Settings settings) {
    this.engine = engine;
    this.setup = engine.setup();
    this.settings = settings;
    this.reporter = new Reporter(engine, settings);
    this.terms = engine.terms(settings.faults());
    this.tally = new Tally(Promises.of(terms));
    this.aiming = new Aiming(tally.witnesses());
    this.triage = new Triage(engine, settings, reporter, tally, clock, this::inTime);
  }

  Summary run(Map<Path, Report> saved) {
    List<String> ending = new ArrayList<>();
    settings.watcher().began(this::progress);
    try (ExitHook unused = new ExitHook(this::interrupt)) {
      clock.stopFor(() -> triage.replay(saved), () -> settings.time() == null);
      search();
    } catch (SetupException e) {
      if (triage.findings().isEmpty()) {
        throw e;
      }
      ending.add("the rest of the search (" + e.getMessage() + ")");
    } finally {
      settings.watcher().ended();
    }
    Summary summary = summary(ending);
    reporter.saveResult(summary);
    return summary;
  }

  private void search() {
    try (Workers workers = new Workers(engine, settings, terms, this::timeLeft)) {
      boolean more = true;
      while (more && !(settings.first() && !triage.findings().isEmpty())) {
        // The default time may run out between the first two, and leave the aiming still to do.
        more = aim(workers) || draw(workers) || aim(workers);
      }
      tally.witnesses().endedBy(limit(workers));
    }
  }

  private Witnesses.Limit limit(Workers workers) {
    if (settings.time() == null) {
      return settings.scenarios() == null ? Witnesses.Limit.DEFAULT : Witnesses.Limit.SCENARIOS;
    }
    return inTime() && !workers.skipped() ? Witnesses.Limit.SCENARIOS : Witnesses.Limit.TIME;
  }

  /** Runs the next generated scenario, and says whether there was one. */
  private boolean draw(Workers workers) {
    Optional<Workers.Played> played = workers.next(inTime());
    played.ifPresent(each -> consider(each, workers));
    return played.isPresent();
  }

  /** Runs a scenario that is aimed at a promise without a witness, if one is due. */
  private boolean aim(Workers workers) {
    if (!triage.findings().isEmpty()
        || !settings.aims(setup.server().type(), clock.searched(), tally.scenarios())) {
      return false;
    }
    Aiming.Aimed aimed = aiming.next(terms).orElse(null);
    if (aimed != null) {
      int repeats = tally.repeats();
      workers.play(aimed.scenario()).ifPresent(played -> consider(played, workers));
      if (tally.repeats() > repeats) {
        tally.witnesses().excuse(aimed.promise(), "its scenario meets a known finding");
      }
    }
    return aimed != null;
  }

  /** What remains of a time that the user gave. */
  private Duration timeLeft() {
    Duration time = settings.time();
    return time == null ? ChronoUnit.FOREVER.getDuration() : time.minus(clock.searched());
  }

  private Summary summary(List<String> ending) {
    List<String> gaps = new ArrayList<>(Gaps.of(setup, terms, settings.faults()));
    gaps.addAll(triage.gaps());
    gaps.addAll(ending);
    return new Summary(
        settings.name(),
        settings.seed(),
        settings.shard(),
        setup.server().description(),
        clock.searched(),
        tally,
        gaps,
        triage.findings(),
        triage.known());
  }

  private void interrupt() {
    triage.interrupt();
    synchronized (tally) {
      tally.addDoubt("interrupted");
      settings.watcher().interrupted(summary(List.of("the rest of the search (interrupted)")));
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
    workers.rest();
    int found = triage.findings().size();
    Runnable shrink = () -> triage.consider(trial, played.index());
    // Each new finding comes on top of the default time, and only the first on top of the user's.
    if (found == 0 || settings.time() == null) {
      clock.stopFor(shrink, () -> triage.findings().size() > found);
    } else {
      shrink.run();
    }
  }

  private boolean inTime() {
    return settings.hasTime(setup.server().type(), clock.searched(), tally.scenarios());
  }
}
