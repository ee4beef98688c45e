package dev.recallcheck.peers;

import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import net.jqwik.api.Falsifier;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.facades.ShrinkingSupportFacade;
import net.jqwik.api.lifecycle.TryExecutionResult;
import net.jqwik.api.sessions.JqwikSession;
import net.jqwik.api.state.ActionChain;

/**
 * Finds a failure with jqwik's action chains, and shrinks it with the shrinker that a {@code
 * Property} with {@code ShrinkingMode.FULL} uses.
 */
public final class PlainJqwik {
  private static final int GENERATION_SIZE = 1000;

  private final ScenarioTerms terms;
  private final Function<Scenario, Optional<Failure>> trial;
  private final int mostRuns;
  private final AssertionError broken = new AssertionError("the contract is broken");
  private final List<Failure> failures = new ArrayList<>();
  private int runs;

  /**
   * What became of the first failure.
   *
   * @param shrunk the shortest failure that jqwik met
   * @param runs the store runs from the first failure to the last case
   * @param capped whether jqwik would have gone on
   */
  public record Result(Failure first, Failure shrunk, int runs, boolean capped) {}

  /**
   * Creates a test for one search.
   *
   * @param trial runs a scenario on the store, closing reads included, and checks it
   * @param mostRuns the most store runs for shrinking
   */
  public PlainJqwik(
      ScenarioTerms terms, Function<Scenario, Optional<Failure>> trial, int mostRuns) {
    this.terms = terms;
    this.trial = trial;
    this.mostRuns = mostRuns;
  }

  /** Empty if none of the chains fails. */
  public Optional<Result> check(long seed, int tries) {
    Random seeds = new Random(seed);
    JqwikSession.start();
    try {
      for (int i = 0; i < tries; i++) {
        long own = seeds.nextLong();
        Optional<Failure> failure = trial.apply(draw(own).value().run());
        if (failure.isPresent()) {
          return Optional.of(shrink(draw(own), failure.get()));
        }
      }
      return Optional.empty();
    } finally {
      JqwikSession.finish();
    }
  }

  private Shrinkable<ActionChain<Scenario>> draw(long seed) {
    Random random = new Random(seed);
    List<List<String>> pools =
        Actions.pools(terms.contract().memory()).generator(GENERATION_SIZE).next(random).value();
    return new Actions(terms, pools).chains().generator(GENERATION_SIZE).next(random);
  }

  private Result shrink(Shrinkable<ActionChain<Scenario>> chain, Failure first) {
    failures.add(first);
    stopAt(first.trimmed(), chain.value());
    Falsifier<ActionChain<Scenario>> falsifier = candidate -> execute(candidate.run());
    try {
      ShrinkingSupportFacade.implementation.shrink(chain, falsifier, broken);
      return new Result(first, shortest(), runs, false);
    } catch (CancellationException capped) {
      return new Result(first, shortest(), runs, true);
    }
  }

  private Failure shortest() {
    return Collections.min(failures, Comparator.comparingInt(each -> each.counted().size()));
  }

  /** A test that checks each answer at once ends its chain at the first wrong one. */
  private void stopAt(Scenario start, ActionChain<Scenario> chain) {
    try {
      chain
          .withInvariant(
              sofar -> {
                if (sofar.steps().size() == start.steps().size()) {
                  throw broken;
                }
              })
          .run();
    } catch (AssertionError expected) {
      if (!chain.finalState().equals(Optional.of(start))) {
        throw new IllegalStateException("one seed gave two chains", expected);
      }
    }
  }

  private TryExecutionResult execute(Scenario scenario) {
    if (runs == mostRuns) {
      throw new CancellationException();
    }
    runs++;
    Optional<Failure> failure = trial.apply(scenario);
    failure.ifPresent(failures::add);
    return failure.isPresent()
        ? TryExecutionResult.falsified(broken)
        : TryExecutionResult.satisfied();
  }
}
