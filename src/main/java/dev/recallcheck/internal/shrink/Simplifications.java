package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The passes that make a scenario simpler. */
public record Simplifications(Contract contract, Profile profile) {

  /** One way to make a scenario simpler. */
  interface Pass {
    /** The likeliest first. Not all of them need be simpler. */
    Stream<Scenario> candidates(Scenario scenario, Optional<Clues> clues);
  }

  /** Those that gain most for a run come first. The first four often reach the minimum. */
  List<Pass> passes() {
    return List.of(
        DropSteps::guesses,
        (scenario, clues) -> SerialiseRaces.whole(scenario),
        DropSteps::unsuspected,
        Factor::withoutMany,
        (scenario, clues) -> DropSteps.candidates(scenario, contract),
        (scenario, clues) -> MergeSteps.candidates(scenario),
        (scenario, clues) -> SerialiseRaces.inParts(scenario),
        LowerCounts::atOnce,
        (scenario, clues) -> LowerCounts.gradually(scenario),
        (scenario, clues) -> SwapSteps.candidates(scenario, clues, profile),
        (scenario, clues) -> SimplifyValues.candidates(scenario, contract, profile),
        (scenario, clues) -> Rename.candidates(scenario),
        CombineChanges::candidates);
  }

  /** The candidates of all passes where there is no failure to lead them. */
  public Stream<Scenario> candidates(Scenario scenario) {
    return passes().stream().flatMap(pass -> pass.candidates(scenario, Optional.empty()));
  }

  /** The scenarios that are one small change simpler. */
  public Stream<Scenario> neighbours(Scenario scenario) {
    return Stream.of(
            DropSteps.singles(scenario),
            DropSteps.strikes(scenario),
            // A swap that invents a write, as an append for a pop, brings that write's bugs in.
            SwapSteps.operations(scenario, false, profile)
                .filter(other -> writing(other) <= writing(scenario))
                .map(SerialiseRaces::explored),
            MergeSteps.writes(scenario),
            SwapSteps.faults(scenario))
        .flatMap(Function.identity())
        .distinct()
        .filter(other -> !other.equals(scenario));
  }

  private static long writing(Scenario scenario) {
    return scenario.operations().stream().filter(operation -> !operation.texts().isEmpty()).count();
  }
}
