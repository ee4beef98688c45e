package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Rig;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.Shrinker;
import dev.recallcheck.internal.shrink.Simplifications;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes a failure from its first sighting to a minimal case with a name and a replay rate. */
final class Investigator {
  private static final int REPLAYS = 10;
  private static final int REPLAYS_BY_CHANCE = 50;
  private static final int TRIES_BY_CHANCE = 15;
  private static final Duration SHRINK_TIME = Duration.ofSeconds(60);

  /** Waiting the whole hang limit for each candidate would leave time for only a few. */
  private static final Duration SHRINK_HANG_LIMIT = Duration.ofMillis(500);

  private static final Duration STALE_WAIT = Duration.ofSeconds(3);
  private static final Duration STALE_JUMP = Duration.ofHours(1);

  private final Rig rig;
  private final Trials trials;

  /**
   * A minimal case.
   *
   * @param trial a run of it that failed
   * @param violation that run's, under its final name
   */
  record Case(Trial trial, Violation violation, Replay replay) {
    Failure failure() {
      return trial.failure().orElseThrow();
    }
  }

  Investigator(Rig rig) {
    this.rig = rig;
    this.trials = new Trials(rig);
  }

  /** Empty for a hang that does not come back, which a stalled machine explains as well. */
  Optional<Case> investigate(Trial sighting, Predicate<Failure> reported) {
    Failure first = sighting.failure().orElseThrow();
    if (first.anomaly() == Anomaly.HANG) {
      Trial shrunk =
          shrink(new Trials(rig.withHangLimit(SHRINK_HANG_LIMIT)), sighting, 1, reported);
      return Stream.of(shrunk, sighting)
          .map(trial -> replay(trial.run().scenario(), 2))
          .flatMap(replay -> Stream.ofNullable(replay.example()).map(trial -> named(trial, replay)))
          .findFirst();
    }
    Trial shrunk = shrink(trials, sighting, 1, reported);
    Replay replay = replay(shrunk.run().scenario(), REPLAYS);
    if (replay.reproduced() < REPLAYS) {
      // Chance has a part in it, so a candidate that passed once may have been given up too soon.
      if (!shrunk.run().scenario().races(Step.Mode.FREE)) {
        shrunk = shrink(trials, shrunk, TRIES_BY_CHANCE, reported);
      }
      replay = replay(shrunk.run().scenario(), REPLAYS_BY_CHANCE);
    }
    return Optional.of(named(shrunk, replay));
  }

  private Replay replay(Scenario scenario, int times) {
    return Replay.of(IntStream.range(0, times).mapToObj(i -> trials.run(scenario)));
  }

  private Trial shrink(Trials using, Trial sighting, int triesEach, Predicate<Failure> reported) {
    Failure first = sighting.failure().orElseThrow();
    Map<Failure, Trial> runs = new IdentityHashMap<>();
    runs.put(first, sighting);
    long deadline = System.nanoTime() + SHRINK_TIME.toNanos();
    Function<Scenario, Optional<Failure>> trial =
        candidate -> {
          boolean free = candidate.races(Step.Mode.FREE);
          for (int tries = free ? TRIES_BY_CHANCE : triesEach; tries > 0; tries--) {
            Trial run = using.run(candidate);
            Optional<Failure> failure = run.failure();
            if (failure.isPresent()) {
              runs.put(failure.get(), run);
              return failure;
            }
          }
          return Optional.empty();
        };
    Simplifications simplifications = new Simplifications(rig.contract(), rig.profile());
    Failure shrunk =
        new Shrinker(simplifications, trial, reported, () -> System.nanoTime() - deadline > 0)
            .shrink(first);
    return Objects.requireNonNull(runs.get(shrunk));
  }

  /**
   * Gives the name that only another run can tell: an outdated answer that rights itself is stale.
   */
  Case named(Trial trial, Replay replay) {
    Failure failure = trial.failure().orElseThrow();
    Violation violation = failure.violation();
    Call witness = violation.witness();
    if (witness != null
        && violation.outdated()
        && violation.anomaly().compareTo(Anomaly.STALE_READ) > 0
        && heals(failure, witness)) {
      String summary =
          witness.kind().spelling() + " showed an earlier state, and the right one after waiting";
      violation = violation.renamed(Anomaly.STALE_READ, summary);
    }
    return new Case(trial, violation, replay);
  }

  private boolean heals(Failure failure, Call witness) {
    // A jump to the time to live would make any leftover vanish, and look like healing.
    Contract.Expiry expiry = rig.contract().expiry();
    Duration jump =
        expiry == null
            ? STALE_JUMP
            : Collections.min(List.of(STALE_JUMP, expiry.ttl().dividedBy(4)));
    Duration deadline =
        Objects.requireNonNullElse(rig.contract().visibility().deadline(), Duration.ZERO);
    Step.Invoke again = new Step.Invoke(Call.CLOSING, witness.client(), witness.operation());
    try (Execution execution = Execution.of(rig, failure.trimmed())) {
      execution.runSteps();
      boolean atOnce =
          Settling.settles(rig, execution, List.of(again), Duration.ZERO, Duration.ZERO);
      boolean wasWrong = !atOnce || !Checker.allows(rig.contract(), execution.result().history());
      Duration wait = rig.timing() == Timing.CLOCK ? STALE_WAIT : STALE_WAIT.plus(deadline);
      return wasWrong
          && (atOnce
              || Settling.settles(rig, execution, List.of(again), jump.plus(deadline), wait));
    }
  }
}
