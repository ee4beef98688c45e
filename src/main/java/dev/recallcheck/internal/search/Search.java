package dev.recallcheck.internal.search;

import dev.recallcheck.internal.ExitHook;
import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.WholeFile;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.triage.Reporter;
import dev.recallcheck.internal.triage.Triage;
import java.io.IOException;
import java.nio.file.Path;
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
  private final Settings settings;
  private final Terms terms;
  private final Tally tally;
  private final SearchTime time;
  private final Triage triage;
  private final SavedReports saved;
  private final Workers workers;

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
    this.time =
        new SearchTime(
            settings, setup.server().type().searchTime(), tally::scenarios, System::nanoTime);
    Reporter reporter =
        new Reporter(
            setup,
            engine.spec().persistent(),
            settings.name(),
            settings.reports(),
            settings.hint());
    this.triage = new Triage(setup, reporter, settings.seed(), time, tally);
    Predicate<String> names =
        name -> Secrets.alike(name, settings.name()) || name.equals(otherName);
    this.saved = new SavedReports(setup, reports, names, triage, tally, time);
    this.workers = new Workers(engine, settings, time);
  }

  /**
   * Runs it. If the JVM is ended first, by Ctrl-C for instance, the listener gets the result so
   * far.
   */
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
    Strategy aimed = new AimedScenarios(terms, tally, time);
    // The default time may run out after the aimed ones were asked, and leave them still to do.
    List<Strategy> strategies =
        List.of(saved, aimed, NumberedScenarios.random(terms, settings.seed()), aimed);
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

  /** Runs the next of these scenarios, and says whether there was one. */
  boolean runNextOf(NumberedScenarios scenarios) {
    Optional<Workers.Finished> finished = workers.next(scenarios);
    finished.ifPresent(this::consider);
    return finished.isPresent();
  }

  /** Runs this scenario in the place of the next numbered one. */
  void runNow(Scenario scenario) {
    workers.runNow(scenario).ifPresent(this::consider);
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
    time.stopFor(shrink, found == 0, () -> triage.findings().size() > found);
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
        WholeFile.write(shard.resultIn(settings.reports()), Json.line(summary.json()) + "\n");
      }
    } catch (IOException e) {
      engine.announce("The shard's result could not be saved: " + Show.visible(Reasons.of(e)));
    }
  }
}
