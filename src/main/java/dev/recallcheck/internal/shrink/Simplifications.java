package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every way to make a scenario simpler, the ones that gain most first. */
public final class Simplifications {
  private static final List<Duration> ROUND_SPANS =
      List.of(
          Duration.ofMinutes(1),
          Duration.ofHours(1),
          Duration.ofDays(1),
          Duration.ofDays(8),
          Duration.ofDays(31));

  private final Contract contract;
  private final Swapping swapping;
  private final List<Object> plainest = new ArrayList<>();

  public Simplifications(Contract contract, Profile profile) {
    this.contract = contract;
    this.swapping = new Swapping(profile);
    if (profile.has(Feature.STRING_METADATA)) {
      plainest.add("a");
    } else if (profile.has(Feature.INTEGER_METADATA)) {
      plainest.add(1L);
    }
  }

  /** Each pass proposes candidates, not all of which need be simpler. */
  public List<Function<Scenario, Stream<Scenario>>> passes() {
    return List.of(
        Dropping::classes,
        Racing::tame,
        Dropping::runs,
        Dropping::strikes,
        Merging::clockMoves,
        Merging::writes,
        Racing::moveOut,
        Payload::counts,
        Payload::items,
        Racing::clients,
        swapping::operations,
        scenario -> Payload.values(scenario, plainest),
        swapping::operationsAndDrop,
        Dropping::pairs,
        Dropping::intoCounts,
        Swapping::faults,
        Racing::schedules,
        Payload::arguments,
        Names::rename,
        this::clockMoves);
  }

  /** The scenarios that are one small change simpler. */
  public Stream<Scenario> neighbours(Scenario scenario) {
    return Stream.of(
            Dropping.singles(scenario),
            Dropping.strikes(scenario),
            // A swap that invents a write, such as an append for a pop, brings that write's bugs
            // in.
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

  private Stream<Scenario> clockMoves(Scenario scenario) {
    Contract.Expiry expiry = contract.expiry();
    List<Duration> spans =
        expiry == null ? ROUND_SPANS : List.of(expiry.ttl().multipliedBy(105).dividedBy(100));
    return IntStream.range(0, scenario.steps().size())
        .filter(at -> scenario.steps().get(at) instanceof Step.Advance)
        .boxed()
        .flatMap(
            at -> spans.stream().map(span -> scenario.with(at, List.of(new Step.Advance(span)))));
  }
}
