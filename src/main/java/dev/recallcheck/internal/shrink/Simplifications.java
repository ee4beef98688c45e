package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The passes that make a scenario simpler. */
public record Simplifications(Contract contract, Profile profile) {

  /** Those that gain most for a run come first. Each gives its likeliest candidates first. */
  List<Function<Scenario, Stream<Scenario>>> passes() {
    return List.of(
        SerialiseRaces::whole,
        SimplifyValues::byKind,
        scenario -> DropSteps.candidates(scenario, contract),
        MergeSteps::candidates,
        SerialiseRaces::inParts,
        LowerCounts::candidates,
        scenario -> SwapSteps.candidates(scenario, profile),
        scenario -> SimplifyValues.oneByOne(scenario, contract, profile),
        Rename::candidates,
        scenario -> ShrinkSupplied.candidates(scenario, contract.additions()),
        CombineChanges::candidates);
  }

  public Complexity complexity(Scenario scenario) {
    return Complexity.of(scenario, contract.additions());
  }

  /** The candidates of all passes. */
  public Stream<Scenario> candidates(Scenario scenario) {
    return passes().stream().flatMap(pass -> pass.apply(scenario));
  }

  /** The scenarios that are one small change simpler. */
  public Stream<Scenario> neighbours(Scenario scenario) {
    return Stream.of(
            DropSteps.singles(scenario),
            DropSteps.strikes(scenario),
            // A swap that invents a write, as an append for a pop, brings that write's bugs in.
            SwapSteps.operations(scenario, profile)
                .filter(other -> writing(other) <= writing(scenario))
                .map(SerialiseRaces::explored),
            MergeSteps.writes(scenario),
            Stream.of(SimplifyValues.withTokens(scenario, text -> true)),
            SwapSteps.faults(scenario))
        .flatMap(Function.identity())
        .distinct()
        .filter(other -> !other.equals(scenario));
  }

  private static long writing(Scenario scenario) {
    return scenario.operations().stream().filter(operation -> !operation.texts().isEmpty()).count();
  }
}
