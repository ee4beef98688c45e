package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Cuts a failure down by trying simpler scenarios until none of them fails. */
public final class Shrinker {
  private static final int MOST_CANDIDATES = 2000;

  private final Simplifications simplifications;
  private final Function<Scenario, Optional<Failure>> trial;
  private final Predicate<Failure> reported;
  private final BooleanSupplier outOfTime;
  private final Attempts attempts = new Attempts();

  /**
   * Creates a shrinker for one failure.
   *
   * @param trial runs a candidate, closing reads included
   * @param reported whether a failure is one that is known already, and must not be drifted into
   */
  public Shrinker(
      Simplifications simplifications,
      Function<Scenario, Optional<Failure>> trial,
      Predicate<Failure> reported,
      BooleanSupplier outOfTime) {
    this.simplifications = simplifications;
    this.trial = trial;
    this.reported = reported;
    this.outOfTime = outOfTime;
  }

  public Failure shrink(Failure failure) {
    Failure shrunk = polish(repeat(simplifications::passes, failure));
    // A step may have stayed only so that the closing reads knew its scope.
    Failure leaner = repeat(clues -> List.of(Dropping::singlesButLast), shrunk);
    return leaner.equals(shrunk) ? shrunk : polish(repeat(simplifications::passes, leaner));
  }

  private Failure repeat(Function<Optional<Clues>, List<Pass>> passes, Failure failure) {
    Failure best = failure;
    Optional<Clues> clues = Clues.in(best);
    for (Failure before = null; !best.equals(before); ) {
      before = best;
      for (int at = 0; at < passes.apply(clues).size(); ) {
        Optional<Failure> better = improve(best, clues, passes.apply(clues).get(at));
        if (better.isPresent()) {
          best = better.get();
          clues = Clues.in(best);
        } else {
          at++;
        }
      }
    }
    return best;
  }

  private Optional<Failure> improve(Failure current, Optional<Clues> clues, Pass pass) {
    Complexity bar = Complexity.of(current.counted());
    Scenario base = current.trimmed();
    Complexity own = Complexity.of(base);
    for (Iterator<Scenario> candidates = pass.candidates(base).iterator(); candidates.hasNext(); ) {
      Scenario candidate = candidates.next();
      if (attempts.size() >= MOST_CANDIDATES || outOfTime.getAsBoolean()) {
        break;
      }
      if (Complexity.of(candidate).compareTo(own) < 0
          && clues.filter(known -> known.rulesOut(candidate)).isEmpty()
          && attempts.admit(current, candidate)) {
        Optional<Failure> better =
            trial.apply(candidate).filter(found -> accepts(current, bar, found));
        if (better.isPresent()) {
          return better;
        }
        attempts.wasInVain(base, candidate);
      }
    }
    return Optional.empty();
  }

  private boolean accepts(Failure current, Complexity bar, Failure found) {
    Complexity complexity = Complexity.of(found.counted());
    if (found.anomaly() == current.anomaly()) {
      return complexity.compareTo(bar) < 0 && (!reported.test(found) || reported.test(current));
    }
    boolean sharper =
        (current.anomaly() == Anomaly.INCONSISTENT || found.anomaly() == Anomaly.LEAK)
            && complexity.compareTo(bar) < 0;
    return (complexity.outlineBelow(bar) || sharper) && !reported.test(found);
  }

  /** Makes the read that shows the anomaly a step, and numbers everything in order. */
  private Failure polish(Failure failure) {
    int size = failure.counted().size();
    return Stream.of(Names.renumber(Names.reorder(failure.counted())), failure.counted())
        .distinct()
        .map(each -> each.equals(failure.scenario()) ? Optional.of(failure) : trial.apply(each))
        .flatMap(Optional::stream)
        .filter(found -> found.anomaly() == failure.anomaly() && found.counted().size() <= size)
        .findFirst()
        .orElse(failure);
  }
}
