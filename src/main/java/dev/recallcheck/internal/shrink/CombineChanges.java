package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Race;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes two changes at once, for a case in which either alone loses the failure. */
final class CombineChanges {
  // The candidates grow with the square of the size, so only short cases get them.
  private static final int MOST_STEPS_TO_SWAP = 6;
  private static final int MOST_STEPS_TO_PAIR = 7;

  /** One request more is one move, or two in a split call. */
  private static final int MOST_MOVES_TO_WARM_UP = 2;

  private CombineChanges() {}

  static Stream<Scenario> candidates(Scenario scenario, Optional<Clues> clues) {
    return Stream.of(
            swapAndDrop(scenario),
            clues.stream().flatMap(known -> dropWarmUps(scenario, known)),
            changeAndExplore(scenario),
            ReplaceSteps.each(scenario, Race.class, SerialiseRaces::allButTwo),
            dropTwo(scenario),
            dropAndRecount(scenario),
            swapAndStrikeEarlier(scenario))
        .flatMap(Function.identity());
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

  /**
   * Drops a client's only call before its race, and gives its first call in the race more moves. A
   * layer may make extra requests on first use, and those would use up the schedule.
   */
  private static Stream<Scenario> dropWarmUps(Scenario scenario, Clues clues) {
    List<Scenario> cold = new ArrayList<>();
    for (int client : scenario.clients()) {
      List<Invoke> own = SerialiseRaces.callsOf(client, scenario.invokes());
      if (own.size() > 1 && !clues.suspects(own.get(0))) {
        ReplaceSteps.each(scenario, Race.class, race -> withMoreMoves(race, own))
            .forEach(longer -> cold.add(DropSteps.keeping(longer, i -> !i.equals(own.get(0)))));
      }
    }
    return cold.stream();
  }

  /** Nothing unless the first of a client's calls in the race is its second of all. */
  private static Stream<List<Step>> withMoreMoves(Race race, List<Invoke> own) {
    int id = own.get(1).id();
    List<Integer> schedule = new ArrayList<>(race.schedule());
    List<List<Step>> longer = new ArrayList<>();
    if (schedule.contains(id) && !race.invokes().contains(own.get(0))) {
      while (longer.size() < MOST_MOVES_TO_WARM_UP) {
        schedule.add(schedule.indexOf(id), id);
        longer.add(Scenario.race(race.mode(), race.invokes(), schedule));
      }
    }
    return longer.stream();
  }

  /**
   * A changed race under any schedule. A fault may only have stopped a call where another schedule
   * would hold it, and fewer items may make fewer requests.
   */
  private static Stream<Scenario> changeAndExplore(Scenario scenario) {
    return Stream.of(
            DropSteps.strikes(scenario),
            LowerCounts.toOne(scenario),
            LowerCounts.gradually(scenario))
        .flatMap(Function.identity())
        .filter(changed -> !changed.races().equals(scenario.races()))
        .map(SerialiseRaces::explored);
  }

  /** Two steps that only matter together, such as a write and the delete that undoes it. */
  private static Stream<Scenario> dropTwo(Scenario scenario) {
    int size = DropSteps.parts(scenario).size();
    return size < 4 || size > MOST_STEPS_TO_PAIR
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
