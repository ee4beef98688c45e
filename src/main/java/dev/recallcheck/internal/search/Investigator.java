package dev.recallcheck.internal.search;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.Simplifications;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes a failure from its first sighting to a minimal case with a name and a replay rate. */
final class Investigator {
  private static final int REPLAYS = 10;
  private static final int REPLAYS_BY_CHANCE = 50;
  private static final int REPLAYS_OF_HANG = 2;
  private static final Duration STALE_WAIT = Duration.ofSeconds(3);
  private static final Duration STALE_JUMP = Duration.ofHours(1);

  private final Setup setup;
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

  Investigator(Setup setup) {
    this.setup = setup;
    this.trials = new Trials(setup);
  }

  /**
   * Empty for a hang or an error that does not come back although no thread ran freely: a stalled
   * machine, or a server that an earlier scenario damaged, explains that as well.
   *
   * @param from the sighting, or a failure that it has been shrunk to
   * @param reported whether a failure may be one that is in hand
   * @param wanted whether a failing run may stand for the sighting
   */
  Optional<Case> investigate(
      Shrinking shrinking, Trial from, Predicate<Failure> reported, Predicate<Trial> wanted) {
    Anomaly anomaly = from.failure().orElseThrow().anomaly();
    if (anomaly == Anomaly.ERROR
        && !ranFreely(from)
        && shrinking.failing(from.run().scenario(), REPLAYS, any -> true).isEmpty()) {
      return Optional.empty();
    }
    Trial shrunk = shrinking.shrink(from, 1, reported, wanted, any -> false);
    if (anomaly == Anomaly.HANG) {
      return Stream.of(shrunk, shrinking.sighting())
          .map(trial -> named(trial, replay(trial, REPLAYS_OF_HANG)))
          .filter(found -> found.replay().reproduced() > 0)
          .findFirst();
    }
    Replay replay = replay(shrunk, REPLAYS);
    if (replay.reproduced() < REPLAYS) {
      // Chance has a part in it, so a candidate that passed once may have been given up too soon.
      if (replay.reproduced() > 0 && !ranFreely(shrunk)) {
        shrunk =
            shrinking.shrink(shrunk, Shrinking.TRIES_BY_CHANCE, reported, wanted, any -> false);
      }
      replay = replay(shrunk, REPLAYS_BY_CHANCE);
    }
    boolean fluke = shrunk.brokeDown() && replay.reproduced() == 0 && !ranFreely(shrunk);
    return fluke ? Optional.empty() : Optional.of(named(shrunk, replay));
  }

  private static boolean ranFreely(Trial trial) {
    return trial.failure().orElseThrow().trimmed().races(Step.Mode.FREE);
  }

  /**
   * Whether the case, a little simpler, shows a reported bug: then it is that bug by another name.
   */
  boolean holdsKnown(Case found, Predicate<Failure> reported) {
    Shrinking shrinking = new Shrinking(setup, found.trial());
    return found.violation().anomaly() != Anomaly.HANG
        && new Simplifications(setup.contract(), setup.profile())
            .neighbours(found.failure().trimmed())
            .flatMap(simpler -> shrinking.failing(simpler, 1, any -> true).stream())
            .anyMatch(trial -> reported.test(trial.failure().orElseThrow()));
  }

  /** A run that ends in an error has not reproduced a wrong answer, nor the other way round. */
  private Replay replay(Trial trial, int times) {
    Failure failure = trial.failure().orElseThrow();
    boolean error = failure.anomaly() == Anomaly.ERROR;
    return Replay.of(
        IntStream.range(0, times).mapToObj(i -> trials.run(failure.trimmed())),
        again -> (again.anomaly() == Anomaly.ERROR) == error);
  }

  /**
   * Gives the name that only another run can tell: an outdated answer that rights itself is stale.
   */
  Case named(Trial trial, Replay replay) {
    Failure failure = trial.failure().orElseThrow();
    Violation violation = failure.violation();
    Call witness = violation.witness();
    if (witness != null && mayBeStale(failure) && afterWait(failure, witness) == Later.RIGHT) {
      String summary =
          witness.type().spelling() + " showed an earlier state, and the right one after waiting";
      violation = violation.renamed(Anomaly.STALE_READ, summary);
    }
    return new Case(trial, violation, replay);
  }

  static boolean mayBeStale(Failure failure) {
    return failure.violation().outdated() && failure.anomaly().compareTo(Anomaly.STALE_READ) > 0;
  }

  /** Whether a new run shows the read wrong, and no wait rights it. */
  boolean staysWrong(Failure failure) {
    Call witness = failure.violation().witness();
    return witness != null
        && !witness.type().writes()
        && afterWait(failure, witness) == Later.WRONG;
  }

  /** What becomes of a wrong answer in a new run. */
  private enum Later {
    NEVER_WRONG,
    RIGHT,
    WRONG
  }

  private Later afterWait(Failure failure, Call witness) {
    // A jump to the time to live would make any leftover vanish, and look like healing.
    Contract.Expiry expiry = setup.contract().expiry();
    Duration jump =
        expiry == null
            ? STALE_JUMP
            : Collections.min(List.of(STALE_JUMP, expiry.ttl().dividedBy(4)));
    Duration deadline =
        Objects.requireNonNullElse(setup.contract().visibility().deadline(), Duration.ZERO);
    Step.Invoke again = new Step.Invoke(Call.CLOSING, witness.client(), witness.operation());
    try (Execution execution = Execution.of(setup, failure.trimmed())) {
      execution.runSteps();
      boolean atOnce =
          Settling.settles(setup, execution, List.of(again), Duration.ZERO, Duration.ZERO);
      if (atOnce) {
        boolean legal = Checker.allows(setup.contract(), execution.result().history());
        return legal ? Later.NEVER_WRONG : Later.RIGHT;
      }
      Duration wait = setup.timing() == Timing.CLOCK ? STALE_WAIT : STALE_WAIT.plus(deadline);
      return Settling.settles(setup, execution, List.of(again), jump.plus(deadline), wait)
          ? Later.RIGHT
          : Later.WRONG;
    }
  }
}
