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
  private static final int REPLAYS_OF_HANG = 2;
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

  /**
   * Empty for a hang or an error that does not come back although no thread ran freely: a stalled
   * machine, or a server that an earlier scenario damaged, explains that as well.
   */
  Optional<Case> investigate(Trial sighting, Predicate<Failure> reported) {
    if (sighting.failure().orElseThrow().anomaly() == Anomaly.HANG) {
      Trials impatient = new Trials(rig.withHangLimit(SHRINK_HANG_LIMIT));
      return Stream.of(shrink(impatient, sighting, 1, reported), sighting)
          .map(trial -> named(trial, replay(trial, REPLAYS_OF_HANG)))
          .filter(found -> found.replay().reproduced() > 0)
          .findFirst();
    }
    boolean error = sighting.failure().orElseThrow().anomaly() == Anomaly.ERROR;
    if (error
        && !ranFreely(sighting)
        && firstFailure(trials, sighting.run().scenario(), REPLAYS).isEmpty()) {
      return Optional.empty();
    }
    Trial shrunk = shrink(trials, sighting, 1, reported);
    Replay replay = replay(shrunk, REPLAYS);
    if (replay.reproduced() < REPLAYS) {
      // Chance has a part in it, so a candidate that passed once may have been given up too soon.
      if (replay.reproduced() > 0 && !ranFreely(shrunk)) {
        shrunk = shrink(trials, shrunk, TRIES_BY_CHANCE, reported);
      }
      replay = replay(shrunk, REPLAYS_BY_CHANCE);
    }
    boolean fluke =
        shrunk.failure().orElseThrow().anomaly() == Anomaly.ERROR
            && replay.reproduced() == 0
            && !ranFreely(shrunk);
    return fluke ? Optional.empty() : Optional.of(named(shrunk, replay));
  }

  private static boolean ranFreely(Trial trial) {
    return trial.failure().orElseThrow().trimmed().races(Step.Mode.FREE);
  }

  /**
   * Whether the case, a little simpler, shows a reported bug: then it is that bug by another name.
   */
  boolean holdsKnown(Case found, Predicate<Failure> reported) {
    return found.violation().anomaly() != Anomaly.HANG
        && new Simplifications(rig.contract(), rig.profile())
            .neighbours(found.failure().trimmed())
            .flatMap(simpler -> firstFailure(trials, simpler, 1).flatMap(Trial::failure).stream())
            .anyMatch(reported);
  }

  /** A run that ends in an error has not reproduced a wrong answer, nor the other way round. */
  private Replay replay(Trial trial, int times) {
    Failure failure = trial.failure().orElseThrow();
    boolean error = failure.anomaly() == Anomaly.ERROR;
    return Replay.of(
        IntStream.range(0, times).mapToObj(i -> trials.run(failure.trimmed())),
        again -> (again.anomaly() == Anomaly.ERROR) == error);
  }

  private static Optional<Trial> firstFailure(Trials using, Scenario scenario, int triesIfGated) {
    return Stream.generate(() -> using.run(scenario))
        .limit(scenario.races(Step.Mode.FREE) ? TRIES_BY_CHANCE : triesIfGated)
        .filter(run -> run.failure().isPresent())
        .findFirst();
  }

  private Trial shrink(Trials using, Trial sighting, int triesEach, Predicate<Failure> reported) {
    Failure first = sighting.failure().orElseThrow();
    IdentityHashMap<Failure, Trial> runs = new IdentityHashMap<>();
    runs.put(first, sighting);
    long deadline = System.nanoTime() + SHRINK_TIME.toNanos();
    Function<Scenario, Optional<Failure>> trial =
        candidate ->
            firstFailure(using, candidate, triesEach)
                .map(
                    run -> {
                      Failure failure = run.failure().orElseThrow();
                      runs.put(failure, run);
                      return failure;
                    });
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
