package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    return passes(Optional.empty());
  }

  /** The same passes in the same places, led by the clues of a failure if there are any. */
  List<Function<Scenario, Stream<Scenario>>> passes(Optional<Clues> clues) {
    return List.of(
        scenario -> clues.map(Clues::guesses).orElseGet(() -> Dropping.classes(scenario)),
        Racing::tame,
        scenario -> clues.stream().flatMap(known -> Dropping.runs(scenario, known::suspects)),
        scenario -> clues.stream().flatMap(known -> Detail.plain(scenario, known.anomaly())),
        scenario -> Dropping.runs(scenario, invoke -> false),
        Dropping::strikes,
        this::halfDone,
        Merging::clockMoves,
        Merging::writes,
        Racing::moveOut,
        Payload::singleItems,
        scenario -> clues.stream().flatMap(known -> known.counts(scenario)),
        Payload::counts,
        Payload::items,
        Racing::clients,
        Racing::schedules,
        swapping::operations,
        swapping::looks,
        scenario -> Payload.values(scenario, plainest),
        swapping::operationsAndDrop,
        Dropping::pairs,
        Dropping::intoCounts,
        Swapping::faults,
        Payload::arguments,
        Names::rename,
        this::clockMoves);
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

  /** What a fault left half done may show by itself, once all else has had time to expire. */
  private Stream<Scenario> halfDone(Scenario scenario) {
    return scenario.invokes().stream()
        .filter(invoke -> invoke.strike() != null && scenario.movesClock())
        .flatMap(
            struck ->
                pastExpiry().stream()
                    .map(
                        span ->
                            new Scenario(List.of(struck.withSplit(false), new Step.Advance(span)))))
        .filter(bare -> bare.size() + 1 < scenario.size());
  }

  private Optional<Duration> pastExpiry() {
    return Optional.ofNullable(contract.expiry())
        .map(expiry -> expiry.ttl().multipliedBy(105).dividedBy(100));
  }

  private Stream<Scenario> clockMoves(Scenario scenario) {
    List<Duration> spans = pastExpiry().map(List::of).orElse(ROUND_SPANS);
    return IntStream.range(0, scenario.steps().size())
        .filter(at -> scenario.steps().get(at) instanceof Step.Advance)
        .boxed()
        .flatMap(
            at -> spans.stream().map(span -> scenario.with(at, List.of(new Step.Advance(span)))));
  }
}
