package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every way to make a scenario simpler, the ones that gain most first. */
public final class Simplifications {
  private final ClockMoves clockMoves;
  private final Swapping swapping;
  private final List<Object> plainest = new ArrayList<>();

  public Simplifications(Contract contract, Profile profile) {
    this.clockMoves = new ClockMoves(contract);
    this.swapping = new Swapping(profile);
    if (profile.has(Feature.STRING_METADATA)) {
      plainest.add("a");
    } else if (profile.has(Feature.INTEGER_METADATA)) {
      plainest.add(1L);
    }
  }

  /** The candidates of all passes where there is no failure to lead them. */
  public Stream<Scenario> candidates(Scenario scenario) {
    return passes().stream().flatMap(pass -> pass.candidates(scenario));
  }

  public List<Pass> passes() {
    return passes(Optional.empty());
  }

  /** The same passes in the same places, led by the clues of a failure if there are any. */
  List<Pass> passes(Optional<Clues> clues) {
    return List.of(
        scenario -> clues.map(Clues::guesses).orElseGet(() -> Dropping.classes(scenario)),
        Racing::tame,
        scenario -> clues.stream().flatMap(known -> Dropping.runs(scenario, known::suspects)),
        scenario -> clues.stream().flatMap(known -> Detail.plain(scenario, known.anomaly())),
        scenario -> Dropping.runs(scenario, invoke -> false),
        Dropping::strikes,
        clockMoves::afterHalfDone,
        ClockMoves::merged,
        Merging::writes,
        Racing::moveOut,
        Items::single,
        scenario -> clues.stream().flatMap(known -> known.counts(scenario)),
        Items::counts,
        Items::oneLess,
        ClientChoices::lower,
        ClientChoices::onlyRacing,
        Racing::schedules,
        swapping::operations,
        swapping::looks,
        scenario ->
            clues.filter(known -> known.anomaly() == Anomaly.ERROR).stream()
                .flatMap(known -> swapping.reads(scenario)),
        scenario -> Payload.values(scenario, plainest),
        swapping::operationsAndDrop,
        scenario ->
            clues.stream().flatMap(known -> Racing.withoutWarmUps(scenario, known::suspects)),
        Racing::withoutStrikes,
        Racing::duels,
        Racing::withFewerItems,
        Dropping::pairs,
        Dropping::intoCounts,
        Swapping::faults,
        Swapping::underEarlierFaults,
        Arguments::fewer,
        Payload::commonRoles,
        Names::rename,
        clockMoves::rounded);
  }

  /** The scenarios that are one small change simpler. */
  public Stream<Scenario> neighbours(Scenario scenario) {
    return Stream.of(
            Dropping.singles(scenario),
            Dropping.strikes(scenario),
            swapping.looks(scenario),
            // A swap that invents a write, as an append for a pop, brings that write's bugs in.
            swapping
                .operations(scenario)
                .filter(other -> writing(other) <= writing(scenario))
                .map(Racing::explored),
            Merging.writes(scenario),
            Swapping.faults(scenario))
        .flatMap(Function.identity())
        .distinct()
        .filter(other -> !other.equals(scenario));
  }

  private static long writing(Scenario scenario) {
    return scenario.operations().stream().filter(operation -> !operation.texts().isEmpty()).count();
  }
}
