package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.ArrayList;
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

  private final List<Pass> passes = new ArrayList<>();
  private final Simplifications simplifications;
  private final Function<Scenario, Optional<Failure>> trial;
  private final Predicate<Failure> reported;
  private final BooleanSupplier outOfTime;
  private final TriedChanges tried = new TriedChanges();

  /** One way to make a failure simpler: the likeliest candidates first, not all of them simpler. */
  private interface Pass extends Function<Failure, Stream<Scenario>> {}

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
    passes.add(failure -> Clues.in(failure).stream().flatMap(Clues::guesses));
    simplifications.passes().forEach(pass -> passes.add(failure -> pass.apply(failure.trimmed())));
    this.simplifications = simplifications;
    this.trial = trial;
    this.reported = reported;
    this.outOfTime = outOfTime;
  }

  public Failure shrink(Failure failure) {
    Failure shrunk = polish(repeat(passes, failure));
    // A step may have stayed only so that the closing reads knew its scope.
    Failure leaner = repeat(List.of(each -> DropSteps.singles(each.trimmed())), shrunk);
    return leaner.equals(shrunk) ? shrunk : polish(repeat(passes, leaner));
  }

  /** Goes through the passes, each for as long as it gains, until none does. */
  private Failure repeat(List<Pass> chosen, Failure failure) {
    Failure best = failure;
    for (int at = 0; at < chosen.size(); ) {
      Optional<Failure> better = improve(best, chosen.get(at));
      if (better.isPresent()) {
        best = better.get();
      } else {
        at++;
      }
    }
    return best.equals(failure) ? best : repeat(chosen, best);
  }

  private Optional<Failure> improve(Failure current, Pass pass) {
    Optional<Clues> clues = Clues.in(current);
    Complexity bar = simplifications.complexity(current.counted());
    Complexity own = simplifications.complexity(current.trimmed());
    Iterator<Scenario> candidates = pass.apply(current).iterator();
    while (candidates.hasNext() && tried.size() < MOST_CANDIDATES && !outOfTime.getAsBoolean()) {
      Scenario candidate = candidates.next();
      if (simplifications.complexity(candidate).compareTo(own) < 0
          && clues.filter(known -> known.rulesOut(candidate)).isEmpty()
          && tried.add(current, candidate)) {
        Optional<Failure> better =
            trial.apply(candidate).filter(found -> accepts(current, bar, found));
        if (better.isPresent()) {
          return better;
        }
      }
    }
    return Optional.empty();
  }

  private boolean accepts(Failure current, Complexity bar, Failure found) {
    Complexity complexity = simplifications.complexity(found.counted());
    if (found.isNamedAs(current)) {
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
    return Stream.of(Rename.tokens(Rename.inOrder(failure.counted())), failure.counted())
        .distinct()
        .map(each -> each.equals(failure.scenario()) ? Optional.of(failure) : trial.apply(each))
        .flatMap(Optional::stream)
        .filter(found -> found.isNamedAs(failure) && found.counted().size() <= size)
        .findFirst()
        .orElse(failure);
  }
}
