package dev.recallcheck.internal.search;

import dev.recallcheck.internal.ExitHook;
import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.format.AtomicFile;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.sweep.Plan;
import dev.recallcheck.internal.sweep.ScenarioRuns;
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
  private static final int LEAST_RANDOM = 20;

  private final Engine engine;
  private final SavedReports saved;
  final Settings settings;
  final ScenarioTerms terms;
  final Tally tally;
  final SearchTime time;
  final Triage triage;
  final Workers workers;

  private volatile Plan plan = Plan.EMPTY;

  /** The number after that of the last scenario from the plan or by chance. */
  private volatile int reached;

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
    this.time = new SearchTime(settings, usual, this::owesScenarios, System::nanoTime);
    boolean persistent = engine.persistent();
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
    if (settings.mode() != SearchMode.RANDOM) {
      follow(Plan.opening(terms));
      runAll(List.of(saved, new NumberedScenarios(plan::runs, plan.scenarios())));
    }
    if (settings.mode() != SearchMode.RANDOM && !hasEnough()) {
      workers.awaitIdle();
      follow(Plan.of(engine.setup(), terms, time.share(0.25)));
    }
    runAll(strategies());
    if (!hasFindings()) {
      // A failure of the survey comes last, since a small case mostly shows it more plainly.
      workers.awaitIdle();
      plan.failure(new ScenarioRunner(engine.setup())).ifPresent(failed -> triage(failed, 0));
    }
    tally.witnesses().endedBy(limit());
  }

  private void follow(Plan next) {
    plan = next;
    tally.plan(next.cases());
  }

  private void runAll(List<Strategy> strategies) {
    boolean more = true;
    while (more && !hasEnough()) {
      more = strategies.stream().anyMatch(strategy -> strategy.runNext(this));
    }
  }

  private List<Strategy> strategies() {
    Strategy aimed = new AimedScenarios();
    Strategy sweep = new NumberedScenarios(plan::runs, plan.scenarios());
    Strategy random =
        new NumberedScenarios(
            number ->
                ScenarioRuns.of(
                    Generator.scenario(terms, settings.seed(), number - plan.scenarios())),
            settings.mode() == SearchMode.SWEEP ? 0 : Integer.MAX_VALUE);
    // The aimed ones come last, unless a time that the user gave would then leave them none.
    return List.of(
        saved,
        search -> time.hasUsed(0.5) && time.mayAim() && aimed.runNext(search),
        sweep,
        random,
        search -> time.mayAim() && aimed.runNext(search));
  }

  private boolean owesScenarios() {
    boolean patient = !hasFindings() || time.isPatient();
    return settings.mode() == SearchMode.SWEEP
        || (patient && reached < plan.scenarios() + LEAST_RANDOM);
  }

  private boolean hasEnough() {
    return settings.first() && hasFindings();
  }

  private Witnesses.Limit limit() {
    if (settings.time() != null && (!time.hasTime() || workers.skipped())) {
      return Witnesses.Limit.TIME;
    }
    return settings.scenarios() == null ? Witnesses.Limit.DEFAULT : Witnesses.Limit.SCENARIOS;
  }

  boolean hasFindings() {
    return !triage.findings().isEmpty();
  }

  /** Takes the runs of a strategy's scenario, and says whether there were any. */
  boolean consider(Optional<Workers.Finished> finished) {
    finished.ifPresent(this::consider);
    return finished.isPresent();
  }

  private void consider(Workers.Finished first) {
    ScenarioRuns rest = first.rest();
    Workers.Finished latest = first;
    tally.add(rest.scenario(), first.runs());
    triage(latest);
    while (rest.hasMore() && latest.failed().isPresent() && isWorthResuming(rest)) {
      latest = workers.resume(first.number(), rest);
      tally.addRuns(latest.runs());
      triage(latest);
    }
    // Cases that were left behind a finding have still been run once, and the check fails anyway.
    if (!rest.hasMore() || hasFindings()) {
      tally.addCases(rest.cases());
    }
    reached = first.number() + 1;
  }

  private boolean isWorthResuming(ScenarioRuns rest) {
    if (!hasFindings()) {
      // A known finding excuses only its own case, and not the others that failed in the same run.
      return time.hasTime() || rest.unreported().isPresent();
    }
    // A layer may fail in most cases, and each further failure costs runs to be told apart.
    return !hasEnough() && !time.isPastUsual() && time.hasTime();
  }

  private void triage(Workers.Finished finished) {
    finished.runs().stream()
        .filter(run -> run.failure().isEmpty())
        .forEach(run -> tally.addLapse(run.run()));
    finished.failed().ifPresent(failed -> triage(failed, finished.number()));
  }

  private void triage(FailedRun failed, int number) {
    workers.awaitIdle();
    int found = triage.findings().size();
    Runnable shrink = () -> triage.consider(failed, number);
    // Each new finding comes on top of the default time, and only the first on top of the user's.
    if (found == 0 || settings.time() == null) {
      time.stopFor(shrink, () -> triage.findings().size() > found);
    } else {
      shrink.run();
    }
  }

  /** Where it stands, in one line. Any thread may ask. */
  public String progress() {
    return "seed %s: %s scenarios in %s s, %s%s found%s"
        .formatted(
            settings.seed(),
            tally.scenarios(),
            time.searched().toSeconds(),
            plan.isFinal() ? tally.sweep().percent() + "% of the sweep, " : "",
            triage.findings().size(),
            saved.areReplayed() ? triage.progress() : ", replaying saved reports");
  }

  private void interrupt(Consumer<Summary> listener) {
    workers
        .running()
        .forEach(
            (number, runs) -> runs.unreported().ifPresent(failed -> triage.hold(failed, number)));
    triage.interrupt();
    synchronized (tally) {
      tally.addDoubt("interrupted");
      listener.accept(summary(List.of("the rest of the search (interrupted)")));
    }
  }

  private Summary summary(List<String> unfinished) {
    List<String> gaps = new ArrayList<>(NotExercised.of(engine.setup(), terms, settings.faults()));
    if (!plan.isWhole()) {
      gaps.add(
          "the races and faults of some calls (one hung, or the time ran out, before the sweep had watched them all)");
    }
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
