package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Simplifications that take steps away. */
final class Dropping {
  /** Trying every pair is affordable only in a short case. */
  private static final int MOST_FOR_PAIRS = 7;

  private Dropping() {}

  /** Whole classes of steps at once: the faults, the clock moves, the reads, the other callers. */
  static Stream<Scenario> classes(Scenario scenario) {
    Scenario noFaults =
        without(scenario.map(invoke -> invoke.withStrike(null)), Step.Disrupt.class::isInstance);
    Scenario calm = without(noFaults, Step.Advance.class::isInstance);
    List<Invoke> invokes = scenario.invokes();
    if (invokes.isEmpty()) {
      return Stream.of(calm);
    }
    Invoke last = invokes.get(invokes.size() - 1);
    return Stream.of(
        calm,
        keeping(scenario, invoke -> invoke.operation().type().writes() || invoke.id() == last.id()),
        keeping(
            scenario,
            invoke -> invoke.operation().caller().user().equals(last.operation().caller().user())));
  }

  /** Runs of the steps that are not spared: the halves first, and single steps last. */
  static Stream<Scenario> runs(Scenario scenario, Predicate<Invoke> spared) {
    List<Step> atoms = atoms(scenario);
    List<Integer> loose =
        IntStream.range(0, atoms.size())
            .filter(at -> !(atoms.get(at) instanceof Invoke invoke && spared.test(invoke)))
            .boxed()
            .toList();
    int count = loose.size();
    return IntStream.iterate((count + 1) / 2, n -> n > 0, n -> n == 1 ? 0 : (n + 1) / 2)
        .boxed()
        .flatMap(
            length ->
                IntStream.iterate(0, from -> from < count, from -> from + length)
                    .mapToObj(from -> loose.subList(from, Math.min(count, from + length))))
        .map(run -> drop(scenario, run::contains));
  }

  static Stream<Scenario> singles(Scenario scenario) {
    return IntStream.range(0, atoms(scenario).size())
        .mapToObj(one -> drop(scenario, at -> at == one));
  }

  static Stream<Scenario> singlesButLast(Scenario scenario) {
    return singles(scenario).limit(Math.max(0, atoms(scenario).size() - 1));
  }

  /** A write less, with a bulk write made smaller or larger to stand in for it. */
  static Stream<Scenario> intoCounts(Scenario scenario) {
    return scenario.invokes().stream()
        .filter(invoke -> invoke.count() > 1 && scenario.size() <= MOST_FOR_PAIRS)
        .flatMap(
            bulk ->
                IntStream.of(-1, 1, 2).mapToObj(change -> bulk.withCount(bulk.count() + change)))
        .flatMap(
            bulk ->
                singles(scenario.replacing(bulk))
                    .filter(less -> less.invokes().contains(bulk))
                    .filter(less -> writes(less) < writes(scenario)));
  }

  private static long writes(Scenario scenario) {
    return scenario.operations().stream().filter(operation -> operation.type().writes()).count();
  }

  static Stream<Scenario> strikes(Scenario scenario) {
    return scenario.invokes().stream()
        .filter(invoke -> invoke.strike() != null)
        .map(invoke -> scenario.replacing(invoke.withStrike(null)));
  }

  /** Two steps that only matter together, such as a write and the delete that undoes it. */
  static Stream<Scenario> pairs(Scenario scenario) {
    int count = atoms(scenario).size();
    return IntStream.range(0, count < 4 || count > MOST_FOR_PAIRS ? 0 : count)
        .boxed()
        .flatMap(
            a ->
                IntStream.range(a + 1, count)
                    .mapToObj(b -> drop(scenario, at -> at == a || at == b)));
  }

  private static List<Step> atoms(Scenario scenario) {
    return scenario.steps().stream()
        .<Step>flatMap(
            step -> step instanceof Step.Race ? step.invokes().stream() : Stream.of(step))
        .toList();
  }

  /** Positions count invocations, clock moves and disruptions in the order in which they stand. */
  private static Scenario drop(Scenario scenario, IntPredicate dropped) {
    List<Step> kept = new ArrayList<>();
    Set<Integer> droppedIds = new HashSet<>();
    int at = 0;
    for (Step step : scenario.steps()) {
      for (Invoke invoke : step.invokes()) {
        if (dropped.test(at++)) {
          droppedIds.add(invoke.id());
        }
      }
      if (!step.invokes().isEmpty() || !dropped.test(at++)) {
        kept.add(step);
      }
    }
    return keeping(new Scenario(kept), invoke -> !droppedIds.contains(invoke.id()));
  }

  static Scenario keeping(Scenario scenario, Predicate<Invoke> kept) {
    return scenario.edit(invoke -> Optional.of(invoke).filter(kept));
  }

  static Scenario without(Scenario scenario, Predicate<Step> dropped) {
    return new Scenario(scenario.steps().stream().filter(dropped.negate()).toList());
  }
}
