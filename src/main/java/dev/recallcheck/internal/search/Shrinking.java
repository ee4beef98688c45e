package dev.recallcheck.internal.search;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Complexity;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.Likeness;
import dev.recallcheck.internal.shrink.Shrinker;
import dev.recallcheck.internal.shrink.Simplifications;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs that cut one failure down, and how far they have got. */
final class Shrinking {
  static final int TRIES_BY_CHANCE = 15;
  private static final Duration TIME = Duration.ofSeconds(60);

  /** Waiting the whole hang limit for each candidate would leave time for only a few. */
  private static final Duration HANG_LIMIT = Duration.ofMillis(500);

  private final Setup setup;
  private final Trial sighting;
  private final Function<Scenario, Trial> runner;
  private final BooleanSupplier outOfTime;
  private final AtomicInteger runs = new AtomicInteger();
  private volatile Trial simplest;
  private @Nullable Trial wrongAnswer;

  Shrinking(Setup setup, Trial sighting) {
    this(setup, sighting, () -> false);
  }

  Shrinking(Setup setup, Trial sighting, BooleanSupplier outOfTime) {
    this.outOfTime = outOfTime;
    this.setup = setup;
    this.sighting = sighting;
    this.simplest = sighting;
    this.runner = runner(setup, sighting);
  }

  /** Leaves out the waits that this failure does not need. */
  private static Function<Scenario, Trial> runner(Setup setup, Trial sighting) {
    Anomaly anomaly = sighting.failure().orElseThrow().anomaly();
    if (anomaly == Anomaly.HANG) {
      return new Trials(setup.withHangLimit(HANG_LIMIT))::run;
    }
    Contract contract = setup.contract();
    if (contract.visibility().deadline() != null
        && Checker.check(Contracts.with(contract, "deadline: 3650d"), sighting.run().history())
            instanceof Verdict.Violation anyway
        && anyway.anomaly() == anomaly) {
      Trials hasty = new Trials(setup.withContract(Contracts.with(contract, "deadline: 1ms")));
      return scenario -> {
        Run run = hasty.run(scenario).run();
        return new Trial(contract, run, Checker.check(contract, run.history()));
      };
    }
    return new Trials(setup)::run;
  }

  Trial sighting() {
    return sighting;
  }

  /** The simplest failing run so far. Any thread may ask. */
  Trial simplest() {
    return simplest;
  }

  /** A run that gave a wrong answer. The sighting may have given one after its error. */
  Optional<Trial> wrongAnswer() {
    return Stream.of(sighting, wrongAnswer, sighting.behindErrors().orElse(null))
        .filter(trial -> trial != null && trial.failure().isPresent() && !trial.brokeDown())
        .findFirst();
  }

  String progress() {
    int steps = simplest.failure().orElseThrow().counted().size();
    return Show.count(steps, "step") + " after " + Show.count(runs.get(), "run");
  }

  /** A run of the scenario that fails as wanted. Free-running threads get several tries. */
  Optional<Trial> failing(Scenario scenario, int triesIfGated, Predicate<Trial> wanted) {
    int tries = scenario.races(Step.Mode.FREE) ? TRIES_BY_CHANCE : triesIfGated;
    for (int i = 0; i < tries; i++) {
      Trial trial = runner.apply(scenario);
      runs.incrementAndGet();
      if (trial.failure().isPresent()) {
        if (wrongAnswer == null && !trial.brokeDown()) {
          wrongAnswer = trial;
        }
        if (wanted.test(trial)) {
          return Optional.of(trial);
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Cuts a failure down.
   *
   * @param reported whether a failure may be one that is in hand, and is not to be drifted into
   * @param wanted whether a failing run counts at all
   * @param goal whether there is no need to go further
   */
  Trial shrink(
      Trial from,
      int triesEach,
      Predicate<Failure> reported,
      Predicate<Trial> wanted,
      Predicate<Failure> goal) {
    Failure first = from.failure().orElseThrow();
    IdentityHashMap<Failure, Trial> failed = new IdentityHashMap<>();
    failed.put(first, from);
    AtomicReference<@Nullable Trial> reached =
        new AtomicReference<>(goal.test(first) ? from : null);
    Function<Scenario, Optional<Failure>> trial =
        candidate -> {
          Trial run =
              reached.get() == null ? failing(candidate, triesEach, wanted).orElse(null) : null;
          if (run == null) {
            return Optional.empty();
          }
          Failure failure = run.failure().orElseThrow();
          failed.put(failure, run);
          note(run, reported);
          reached.set(goal.test(failure) ? run : null);
          return Optional.of(failure);
        };
    long deadline = System.nanoTime() + TIME.toNanos();
    Failure shrunk =
        new Shrinker(
                new Simplifications(setup.contract(), setup.profile()),
                trial,
                reported,
                () ->
                    reached.get() != null
                        || outOfTime.getAsBoolean()
                        || System.nanoTime() - deadline > 0)
            .shrink(first);
    return Objects.requireNonNullElse(reached.get(), Objects.requireNonNull(failed.get(shrunk)));
  }

  private void note(Trial run, Predicate<Failure> reported) {
    Failure found = run.failure().orElseThrow();
    Failure best = simplest.failure().orElseThrow();
    // A server that is being stopped makes any candidate end in an error.
    boolean fits = Likeness.same(best, found) || !(run.brokeDown() || reported.test(found));
    if (fits && Complexity.of(found.counted()).compareTo(Complexity.of(best.counted())) < 0) {
      simplest = run;
    }
  }
}
