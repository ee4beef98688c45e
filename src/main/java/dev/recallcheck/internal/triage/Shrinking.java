package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Complexity;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.Shrinker;
import dev.recallcheck.internal.shrink.Simplifications;
import dev.recallcheck.internal.similarity.FailureComparison;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs that take one failure to its minimal case, and how far they have got. */
final class Shrinking {
  static final int TRIES_BY_CHANCE = 15;
  private static final int REPLAYS_BY_CHANCE = 50;
  private static final int REPLAYS_OF_HANG = 2;
  private static final Duration TIME = Duration.ofSeconds(60);

  /** Waiting the whole hang limit for each candidate would leave time for only a few. */
  private static final Duration HANG_LIMIT = Duration.ofMillis(500);

  private final Setup setup;
  private final FailedRun original;
  private final Function<Scenario, JudgedRun> runner;
  private final Duration limit;
  private final long began = System.nanoTime();
  private final AtomicInteger runs = new AtomicInteger();
  private volatile FailedRun simplest;
  private @Nullable FailedRun wrongAnswer;

  Shrinking(Setup setup, FailedRun original) {
    this(setup, original, ChronoUnit.FOREVER.getDuration());
  }

  /** {@code limit} is the time that all its shrinks may take together. */
  Shrinking(Setup setup, FailedRun original, Duration limit) {
    this.limit = limit;
    this.setup = setup;
    this.original = original;
    this.simplest = original;
    this.runner = runner(setup, original);
    this.wrongAnswer = original.brokeDown() ? null : original;
  }

  /** Leaves out the waits that this failure does not need. */
  private static Function<Scenario, JudgedRun> runner(Setup setup, FailedRun original) {
    if (original.anomaly() == Anomaly.HANG) {
      return new ScenarioRunner(setup.withHangLimit(HANG_LIMIT))::run;
    }
    Contract contract = setup.contract();
    if (contract.visibility().deadline() != null
        && Checker.check(Contracts.with(contract, "deadline: 3650d"), original.run().history())
            instanceof Verdict.Violation anyway
        && anyway.anomaly() == original.anomaly()) {
      Setup hasty = setup.withContract(Contracts.with(contract, "deadline: 1ms"));
      return scenario -> JudgedRun.of(contract, new ScenarioRunner(hasty).run(scenario).run());
    }
    return new ScenarioRunner(setup)::run;
  }

  /** The run in which the failure was first seen. */
  FailedRun original() {
    return original;
  }

  /** The simplest failed run so far. Any thread may ask. */
  FailedRun simplest() {
    return simplest;
  }

  /** A run that gave a wrong answer. The original may have given one after its error. */
  Optional<FailedRun> wrongAnswer() {
    return Optional.ofNullable(wrongAnswer)
        .or(() -> original.judged().behindErrors().flatMap(JudgedRun::asFailed));
  }

  String progress() {
    int steps = simplest.failure().counted().size();
    return Show.count(steps, "step") + " after " + Show.count(runs.get(), "run");
  }

  /**
   * Shrinks, replays and names the failure. Empty for a hang or an error that does not come back
   * although no thread ran freely: a stalled machine, or a server that an earlier scenario damaged,
   * explains that as well.
   *
   * @param from the original, or a failure that it has been shrunk to
   * @param reported whether a failure may be one that is in hand, and is not to be drifted into
   * @param wanted whether a failed run may stand for the original
   */
  Optional<MinimalCase> minimalCase(
      FailedRun from, Predicate<Failure> reported, Predicate<FailedRun> wanted) {
    if (from.anomaly() == Anomaly.ERROR
        && !from.ranFreely()
        && failing(from.run().scenario(), Report.USUAL_REPLAYS, any -> true).isEmpty()) {
      return Optional.empty();
    }
    FailedRun shrunk = shrink(from, 1, reported, wanted, any -> false);
    if (from.anomaly() == Anomaly.HANG) {
      return Stream.of(shrunk, original)
          .map(failed -> named(failed, replay(failed, REPLAYS_OF_HANG)))
          .filter(found -> found.replay().reproduced() > 0)
          .findFirst();
    }
    Replay replay = replay(shrunk, Report.USUAL_REPLAYS);
    if (replay.reproduced() < replay.replays()) {
      // Chance has a part in it, so a candidate that passed once may have been given up too soon.
      if (replay.reproduced() > 0 && !shrunk.ranFreely()) {
        shrunk = shrink(shrunk, TRIES_BY_CHANCE, reported, wanted, any -> false);
      }
      replay = replay(shrunk, REPLAYS_BY_CHANCE);
    }
    boolean gone = shrunk.brokeDown() && replay.reproduced() == 0 && !shrunk.ranFreely();
    return gone ? Optional.empty() : Optional.of(named(shrunk, replay));
  }

  /** A run that ends in an error has not reproduced a wrong answer, nor the other way round. */
  private Replay replay(FailedRun failed, int times) {
    boolean error = failed.anomaly() == Anomaly.ERROR;
    Predicate<FailedRun> counts = again -> (again.anomaly() == Anomaly.ERROR) == error;
    return new ScenarioRunner(setup).repeat(failed.failure().trimmed(), times, counts);
  }

  private MinimalCase named(FailedRun failed, Replay replay) {
    return new MinimalCase(failed, StaleReads.named(setup, failed.failure()), replay);
  }

  /** Whether the original, made a little simpler, shows a failure of this sort. */
  boolean isNextTo(Predicate<Failure> sought) {
    return original.anomaly() != Anomaly.HANG
        && new Simplifications(setup.contract(), setup.profile())
            .neighbours(original.failure().trimmed())
            .flatMap(simpler -> failing(simpler, 1, any -> true).stream())
            .anyMatch(failed -> sought.test(failed.failure()));
  }

  /** A run of the scenario that fails as wanted. Free-running threads get several tries. */
  Optional<FailedRun> failing(Scenario scenario, int triesIfGated, Predicate<FailedRun> wanted) {
    return Stream.generate(() -> run(scenario))
        .limit(scenario.races(Step.Mode.FREE) ? TRIES_BY_CHANCE : triesIfGated)
        .flatMap(Optional::stream)
        .filter(wanted)
        .findFirst();
  }

  private Optional<FailedRun> run(Scenario scenario) {
    Optional<FailedRun> failed = runner.apply(scenario).asFailed();
    runs.incrementAndGet();
    if (wrongAnswer == null) {
      wrongAnswer = failed.filter(run -> !run.brokeDown()).orElse(null);
    }
    return failed;
  }

  /**
   * Cuts a failure down.
   *
   * @param goal whether there is no need to go further
   */
  FailedRun shrink(
      FailedRun from,
      int triesEach,
      Predicate<Failure> reported,
      Predicate<FailedRun> wanted,
      Predicate<Failure> goal) {
    if (goal.test(from.failure())) {
      return from;
    }
    Map<Failure, FailedRun> seen = new HashMap<>(Map.of(from.failure(), from));
    AtomicReference<@Nullable FailedRun> reached = new AtomicReference<>();
    Function<Scenario, Optional<Failure>> attempt =
        candidate -> {
          FailedRun run =
              reached.get() == null ? failing(candidate, triesEach, wanted).orElse(null) : null;
          if (run == null) {
            return Optional.empty();
          }
          seen.put(run.failure(), run);
          noteIfSimplest(run, reported);
          reached.set(goal.test(run.failure()) ? run : null);
          return Optional.of(run.failure());
        };
    long start = System.nanoTime();
    BooleanSupplier over =
        () -> reached.get() != null || isPast(start, TIME) || isPast(began, limit);
    Simplifications passes = new Simplifications(setup.contract(), setup.profile());
    Failure shrunk = new Shrinker(passes, attempt, reported, over).shrink(from.failure());
    return Objects.requireNonNullElse(reached.get(), Objects.requireNonNull(seen.get(shrunk)));
  }

  private static boolean isPast(long start, Duration time) {
    return Duration.ofNanos(System.nanoTime() - start).compareTo(time) > 0;
  }

  private void noteIfSimplest(FailedRun run, Predicate<Failure> reported) {
    Failure found = run.failure();
    Failure best = simplest.failure();
    // A server that is being stopped makes any candidate end in an error.
    boolean fits =
        FailureComparison.same(best, found) || !(run.brokeDown() || reported.test(found));
    if (fits && Complexity.of(found.counted()).compareTo(Complexity.of(best.counted())) < 0) {
      simplest = run;
    }
  }
}
