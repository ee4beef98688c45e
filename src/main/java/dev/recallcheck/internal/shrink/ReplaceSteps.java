package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts other steps in the place of those of one type. */
final class ReplaceSteps {
  private ReplaceSteps() {}

  /** The scenario with all steps of a type replaced. */
  static <S extends Step> Scenario all(
      Scenario scenario, Class<S> type, Function<S, List<Step>> change) {
    List<Step> steps = new ArrayList<>();
    for (Step step : scenario.steps()) {
      steps.addAll(type.isInstance(step) ? change.apply(type.cast(step)) : List.of(step));
    }
    return new Scenario(steps);
  }

  /** A scenario for each replacement of each single step of a type. */
  static <S extends Step> Stream<Scenario> each(
      Scenario scenario, Class<S> type, Function<S, Stream<List<Step>>> change) {
    List<Step> steps = scenario.steps();
    return IntStream.range(0, steps.size())
        .filter(at -> type.isInstance(steps.get(at)))
        .boxed()
        .flatMap(
            at -> change.apply(type.cast(steps.get(at))).map(other -> scenario.with(at, other)));
  }
}
