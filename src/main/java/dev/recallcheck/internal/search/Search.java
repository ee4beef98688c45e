package dev.recallcheck.internal.search;

import dev.recallcheck.internal.ExitHook;
import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.format.AtomicFile;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.triage.Reporter;
import dev.recallcheck.internal.triage.Triage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One check: runs the scenarios of its strategies until a limit is reached. */
public final class Search {
  private final Engine engine;
  private final SavedReports saved;
  final Settings settings;
  final ScenarioTerms terms;
  final Tally tally;
  final SearchTime time;
  final Triage triage;
  final Workers workers;

  /**
   * Prepares a search.
   *
   * @param reports those to replay first, as far as they are this check's
   * @param otherName another name that the check may have saved them under
   */
  public Search(
      Engine engine, Settings settings, Map<Path, Report> reports, @Nullable String otherName) {
    Setup setup = engine.setup();
    this.engine = engine;
    this.settings = settings;
    this.terms = engine.terms(settings.faults());
    this.tally = new Tally(Promises.of(terms));
    Duration usual = setup.server().type().searchTime();
    this.time = new SearchTime(settings, usual, tally::scenarios, System::nanoTime);
    boolean persistent = engine.spec().persistent();
    Reporter reporter =
        new Reporter(setup, persistent, settings.name(), settings.reports(), settings.hint());
    this.triage = new Triage(setup, reporter, settings.seed(), time, tally);
    Predicate<String> names =
        name -> Secrets.alike(name, settings.name()) || name.equals(otherName);
    this.saved = new SavedReports(setup, reports, names, triage);
    this.workers = new Workers(engine, settings, time);
  }

  /** Runs it. If the JVM is ended first, as by Ctrl-C, the listener gets the result so far. */
  public Summary run(Consumer<Summary> onInterrupt) {
    List<String> unfinished = List.of();
    try (ExitHook unused = new ExitHook(() -> interrupt(onInterrupt));
        workers) {
      search();
    } catch (SetupException e) {
      if (!hasFindings()) {
        throw e;
      }
      unfinished = List.of("the rest of the search (" + e.getMessage() + ")");
    }
    Summary summary = summary(unfinished);
    saveShardResult(summary);
    return summary;
  }

  private void search() {
    Strategy aimed = new AimedScenarios();
    Strategy random =
        new NumberedScenarios(n -> Promises.scenario(terms, settings.seed(), n), Integer.MAX_VALUE);
    // The default time may run out after the aimed ones were asked, and leave them still to do.
    List<Strategy> strategies = List.of(saved, aimed, random, aimed);
    boolean more = true;
    while (more && !(settings.first() && hasFindings())) {
      more = strategies.stream().anyMatch(strategy -> strategy.runNext(this));
    }
    tally.witnesses().endedBy(limit());
  }

  private Witnesses.Limit limit() {
    if (settings.time() == null) {
      return settings.scenarios() == null ? Witnesses.Limit.DEFAULT : Witnesses.Limit.SCENARIOS;
    }
    return time.hasTime() && !workers.skipped() ? Witnesses.Limit.SCENARIOS : Witnesses.Limit.TIME;
  }

  boolean hasFindings() {
    return !triage.findings().isEmpty();
  }

  /** Takes the runs of a strategy's scenario, and says whether there were any. */
  boolean consider(Optional<Workers.Finished> finished) {
    finished.ifPresent(this::consider);
    return finished.isPresent();
  }

  private void consider(Workers.Finished finished) {
    tally.add(finished.scenario(), finished.runs());
    FailedRun failed = finished.last().asFailed().orElse(null);
    if (failed == null) {
      tally.addLapse(finished.last().run());
      return;
    }
    workers.awaitIdle();
    int found = triage.findings().size();
    Runnable shrink = () -> triage.consider(failed, finished.number());
    // Each new finding comes on top of the default time, and only the first on top of the user's.
    if (found == 0 || settings.time() == null) {
      time.stopFor(shrink, () -> triage.findings().size() > found);
    } else {
      shrink.run();
    }
  }

  /** Where it stands, in one line. Any thread may ask. */
  public String progress() {
    return "seed %d: %d scenarios in %d s, %d found%s"
        .formatted(
            settings.seed(),
            tally.scenarios(),
            time.searched().toSeconds(),
            triage.findings().size(),
            saved.areReplayed() ? triage.progress() : ", replaying saved reports");
  }

  private void interrupt(Consumer<Summary> listener) {
    triage.interrupt();
    synchronized (tally) {
      tally.addDoubt("interrupted");
      listener.accept(summary(List.of("the rest of the search (interrupted)")));
    }
  }

  private Summary summary(List<String> unfinished) {
    List<String> gaps = new ArrayList<>(NotExercised.of(engine.setup(), terms, settings.faults()));
    gaps.addAll(saved.gaps());
    gaps.addAll(unfinished);
    return new Summary(
        settings.name(),
        settings.seed(),
        settings.shard(),
        engine.setup().server().description(),
        time.searched(),
        tally,
        gaps,
        triage.findings(),
        saved.known());
  }

  /** Leaves a shard's result for the merge, which will say so if it is missing. */
  private void saveShardResult(Summary summary) {
    Shard shard = settings.shard();
    try {
      if (shard != null) {
        AtomicFile.write(shard.resultIn(settings.reports()), Json.line(summary.json()) + "\n");
      }
    } catch (IOException e) {
      String reason = Show.visible(Reasons.of(e));
      engine.announce().accept("The shard's result could not be saved: " + reason);
    }
  }
}
