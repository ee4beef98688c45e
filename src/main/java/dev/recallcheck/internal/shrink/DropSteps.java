package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes calls, faults and clock moves away. */
public final class DropSteps {
  private DropSteps() {}

  static Stream<Scenario> candidates(Scenario scenario, Contract contract) {
    return Stream.of(
            runs(scenario, invoke -> false), strikes(scenario), allButAStrike(scenario, contract))
        .flatMap(Function.identity());
  }

  /** Runs of the steps that are not spared. */
  static Stream<Scenario> runs(Scenario scenario, Predicate<Invoke> spared) {
    List<Step> parts = parts(scenario);
    List<Integer> loose =
        IntStream.range(0, parts.size())
            .filter(at -> parts.get(at).invokes().stream().noneMatch(spared))
            .boxed()
            .toList();
    return runsOf(loose).map(run -> drop(scenario, run));
  }

  /** The halves of a list, their halves, and so on down to each item. */
  static <T> Stream<List<T>> runsOf(List<T> items) {
    List<List<T>> runs = new ArrayList<>();
    int length = items.size();
    do {
      length = (length + 1) / 2;
      for (int from = 0; from < items.size(); from += length) {
        runs.add(items.subList(from, Math.min(items.size(), from + length)));
      }
    } while (length > 1);
    return runs.stream();
  }

  static Stream<Scenario> singles(Scenario scenario) {
    return IntStream.range(0, parts(scenario).size()).mapToObj(at -> drop(scenario, List.of(at)));
  }

  static Stream<Scenario> strikes(Scenario scenario) {
    return scenario.invokes().stream().flatMap(Strikes::fewer).map(scenario::replacing);
  }

  /** What a fault left half done may show by itself, once all else has had time to expire. */
  private static Stream<Scenario> allButAStrike(Scenario scenario, Contract contract) {
    Contract.Expiry expiry = contract.expiry();
    if (expiry == null || !scenario.movesClock()) {
      return Stream.empty();
    }
    Step wait = new Step.Advance(SimplifyValues.justPast(expiry));
    return scenario.invokes().stream()
        .filter(invoke -> invoke.strike() != null)
        .map(struck -> new Scenario(List.of(struck.withSplit(false), wait)))
        .filter(bare -> bare.size() + 1 < scenario.size());
  }

  /** What can be dropped alone: the steps, with each race as its calls. */
  private static List<Step> parts(Scenario scenario) {
    return scenario.steps().stream()
        .<Step>flatMap(
            step -> step instanceof Step.Race ? step.invokes().stream() : Stream.of(step))
        .toList();
  }

  /** The positions are those of the {@link #parts}. */
  private static Scenario drop(Scenario scenario, List<Integer> positions) {
    List<Step> kept = new ArrayList<>();
    int at = 0;
    for (Step step : scenario.steps()) {
      if (step instanceof Step.Race race) {
        List<Invoke> left = new ArrayList<>();
        for (Invoke invoke : race.invokes()) {
          if (!positions.contains(at++)) {
            left.add(invoke);
          }
        }
        kept.addAll(Scenario.race(race.mode(), left, race.schedule()));
      } else if (!positions.contains(at++)) {
        kept.add(step);
      }
    }
    return new Scenario(kept);
  }

  public static Scenario keeping(Scenario scenario, Predicate<Invoke> kept) {
    return scenario.edit(invoke -> Optional.of(invoke).filter(kept));
  }

  public static Scenario without(Scenario scenario, Predicate<Step> dropped) {
    return new Scenario(scenario.steps().stream().filter(dropped.negate()).toList());
  }
}
