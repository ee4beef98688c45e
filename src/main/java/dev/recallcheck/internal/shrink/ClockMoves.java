package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Simplifications of the moves of the clock. */
final class ClockMoves {
  private static final List<Duration> ROUND_SPANS =
      List.of(
          Duration.ofMinutes(1),
          Duration.ofHours(1),
          Duration.ofDays(1),
          Duration.ofDays(8),
          Duration.ofDays(31));

  /** A little more than the time to live; null if nothing expires. */
  private final @Nullable Duration pastExpiry;

  ClockMoves(Contract contract) {
    Contract.Expiry expiry = contract.expiry();
    this.pastExpiry =
        expiry == null
            ? null
            : Collections.max(
                List.of(
                    expiry.ttl().multipliedBy(105).dividedBy(100), Lifetime.surelyGone(expiry)));
  }

  /** Each move with the next, in the place of the later one and then of the earlier. */
  static Stream<Scenario> merged(Scenario scenario) {
    List<Step> steps = scenario.steps();
    List<Scenario> merged = new ArrayList<>();
    int previous = -1;
    for (int at = 0; at < steps.size(); at++) {
      if (steps.get(at) instanceof Step.Advance later) {
        if (previous >= 0) {
          List<Step> sum =
              List.of(new Step.Advance(((Step.Advance) steps.get(previous)).by().plus(later.by())));
          merged.add(scenario.with(at, sum).with(previous, List.of()));
          merged.add(scenario.with(at, List.of()).with(previous, sum));
        }
        previous = at;
      }
    }
    return merged.stream();
  }

  /** Each move as one just past the time to live, or without one as a round span. */
  Stream<Scenario> rounded(Scenario scenario) {
    List<Duration> spans = pastExpiry == null ? ROUND_SPANS : List.of(pastExpiry);
    return IntStream.range(0, scenario.steps().size())
        .filter(at -> scenario.steps().get(at) instanceof Step.Advance)
        .boxed()
        .flatMap(
            at -> spans.stream().map(span -> scenario.with(at, List.of(new Step.Advance(span)))));
  }

  /** What a fault left half done may show by itself, once all else has had time to expire. */
  Stream<Scenario> afterHalfDone(Scenario scenario) {
    if (pastExpiry == null || !scenario.movesClock()) {
      return Stream.empty();
    }
    Step wait = new Step.Advance(pastExpiry);
    return scenario.invokes().stream()
        .filter(invoke -> invoke.strike() != null)
        .map(struck -> new Scenario(List.of(struck.withSplit(false), wait)))
        .filter(bare -> bare.size() + 1 < scenario.size());
  }
}
