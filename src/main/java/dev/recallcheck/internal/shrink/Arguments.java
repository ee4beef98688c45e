package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.scenario.Scenario;
import java.util.stream.Stream;

/** Simplifications of arguments: a read that asks for less, and an update that changes less. */
final class Arguments {
  private Arguments() {}

  static Stream<Scenario> fewer(Scenario scenario) {
    return scenario.invokes().stream()
        .flatMap(
            invoke ->
                invoke.operation().type().simpler(invoke.operation()).map(invoke::withOperation))
        .map(scenario::replacing);
  }
}
