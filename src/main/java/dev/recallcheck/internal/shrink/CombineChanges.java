package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Race;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes two changes at once, for a case in which either alone loses the failure. */
final class CombineChanges {
  // The candidates grow with the square of the size, so only short cases get them.
  private static final int MOST_STEPS_TO_SWAP = 6;
  private static final int MOST_STEPS_TO_PAIR = 7;

  private CombineChanges() {}

  static Stream<Scenario> candidates(Scenario scenario) {
    return Stream.of(
            changeAndExplore(scenario),
            swapAndDrop(scenario),
            dropTwo(scenario),
            dropAndRecount(scenario),
            swapAndStrikeEarlier(scenario))
        .flatMap(Function.identity());
  }

  /** A schedule counts requests, and nearly any change may make a racing call send others. */
  private static Stream<Scenario> changeAndExplore(Scenario scenario) {
    return Stream.of(
            DropSteps.singles(scenario),
            DropSteps.strikes(scenario),
            ReplaceSteps.each(scenario, Race.class, SerialiseRaces::oneCallLess),
            LowerCounts.candidates(scenario))
        .flatMap(Function.identity())
        .map(SerialiseRaces::explored);
  }

  /** A clear that races an append becomes a second append, say, and the first message can go. */
  private static Stream<Scenario> swapAndDrop(Scenario scenario) {
    if (scenario.size() > MOST_STEPS_TO_SWAP) {
      return Stream.empty();
    }
    UnaryOperator<Invoke> swap = invoke -> SwapSteps.asPlainWrite(scenario, invoke);
    Stream<Scenario> each = scenario.invokes().stream().map(swap).map(scenario::replacing);
    return Stream.concat(Stream.of(scenario.map(swap)), each.filter(one -> !one.equals(scenario)))
        .distinct()
        .flatMap(swapped -> Stream.concat(barePairs(swapped), DropSteps.singles(swapped)))
        .map(SerialiseRaces::explored);
  }

  /** Two of a race's calls, and nothing else. */
  private static Stream<Scenario> barePairs(Scenario scenario) {
    return scenario.races().stream()
        .flatMap(
            race ->
                SerialiseRaces.pairs(race).map(pair -> Scenario.race(race.mode(), pair, List.of())))
        .map(Scenario::new);
  }

  /** Two steps that only matter together, such as a write and the delete that undoes it. */
  private static Stream<Scenario> dropTwo(Scenario scenario) {
    return scenario.size() < 4 || scenario.size() > MOST_STEPS_TO_PAIR
        ? Stream.empty()
        : DropSteps.singles(scenario).flatMap(DropSteps::singles).distinct();
  }

  /** A write less, with a bulk write made smaller or larger to stand in for it. */
  private static Stream<Scenario> dropAndRecount(Scenario scenario) {
    return scenario.invokes().stream()
        .filter(invoke -> invoke.count() > 1 && scenario.size() <= MOST_STEPS_TO_PAIR)
        .flatMap(bulk -> Stream.of(-1, 1, 2).map(change -> bulk.withCount(bulk.count() + change)))
        .flatMap(
            bulk ->
                scenario.invokes().stream()
                    .filter(write -> write.operation().type().writes() && write.id() != bulk.id())
                    .map(write -> DropSteps.keeping(scenario, kept -> !kept.equals(write)))
                    .map(less -> less.replacing(bulk)));
  }

  /** A plainer or smaller write makes fewer requests, so its fault has to come earlier. */
  private static Stream<Scenario> swapAndStrikeEarlier(Scenario scenario) {
    return scenario.invokes().stream()
        .filter(invoke -> invoke.strike() != null && invoke.strike().request() > 1)
        .flatMap(
            struck ->
                Stream.concat(
                        Stream.of(scenario.replacing(SwapSteps.asPlainWrite(scenario, struck))),
                        LowerCounts.toOne(scenario))
                    .filter(plainer -> !plainer.invokes().contains(struck)))
        .flatMap(SwapSteps::faults);
  }
}
