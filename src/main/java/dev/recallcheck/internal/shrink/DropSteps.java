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

  /** What the clues suggest; or else without all events, all earlier reads, or all other users. */
  static Stream<Scenario> guesses(Scenario scenario, Optional<Clues> clues) {
    if (clues.isPresent()) {
      return clues.get().guesses();
    }
    Scenario calm =
        without(scenario.map(invoke -> invoke.withStrike(null)), step -> step.invokes().isEmpty());
    List<Invoke> invokes = scenario.invokes();
    if (invokes.isEmpty()) {
      return Stream.of(calm);
    }
    Invoke last = invokes.get(invokes.size() - 1);
    String user = last.operation().caller().user();
    return Stream.of(
        calm,
        keeping(scenario, invoke -> invoke.operation().type().writes() || invoke.id() == last.id()),
        keeping(scenario, invoke -> invoke.operation().caller().user().equals(user)));
  }

  static Stream<Scenario> unsuspected(Scenario scenario, Optional<Clues> clues) {
    return clues.stream().flatMap(known -> runs(scenario, known::suspects));
  }

  static Stream<Scenario> candidates(Scenario scenario, Contract contract) {
    return Stream.of(
            runs(scenario, invoke -> false), strikes(scenario), allButAStrike(scenario, contract))
        .flatMap(Function.identity());
  }

  /** Runs of the steps that are not spared: the halves first, and single steps last. */
  private static Stream<Scenario> runs(Scenario scenario, Predicate<Invoke> spared) {
    List<Step> parts = parts(scenario);
    List<Integer> loose =
        IntStream.range(0, parts.size())
            .filter(at -> parts.get(at).invokes().stream().noneMatch(spared))
            .boxed()
            .toList();
    List<List<Integer>> runs = new ArrayList<>();
    int length = loose.size();
    do {
      length = (length + 1) / 2;
      for (int from = 0; from < loose.size(); from += length) {
        runs.add(loose.subList(from, Math.min(loose.size(), from + length)));
      }
    } while (length > 1);
    return runs.stream().map(run -> drop(scenario, run));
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
  static List<Step> parts(Scenario scenario) {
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

  static Scenario without(Scenario scenario, Predicate<Step> dropped) {
    return new Scenario(scenario.steps().stream().filter(dropped.negate()).toList());
  }
}
