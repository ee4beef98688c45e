package dev.recallcheck.internal.search;

import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.report.Transcript;
import dev.recallcheck.internal.shrink.Failure;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Several runs of one scenario.
 *
 * @param reproduced how many broke the contract
 * @param passed how many surely kept it
 * @param example one that broke it
 * @param doubt why runs that kept it do not show that the bug is gone
 */
public record Replay(
    int replays, int reproduced, int passed, @Nullable Trial example, @Nullable String doubt) {
  static final Replay NONE = new Replay(0, 0, 0, null, null);

  static Replay of(Stream<Trial> trials, Predicate<Failure> counts) {
    return trials.map(trial -> of(trial, counts)).reduce(NONE, Replay::plus);
  }

  static Replay of(Trial trial, Predicate<Failure> counts) {
    if (trial.failure().filter(counts).isPresent()) {
      return new Replay(1, 1, 0, trial, null);
    }
    return new Replay(1, 0, trial.passed() ? 1 : 0, null, null);
  }

  Replay plus(Replay more) {
    return new Replay(
        replays + more.replays,
        reproduced + more.reproduced,
        passed + more.passed,
        example != null ? example : more.example,
        doubt != null ? doubt : more.doubt);
  }

  Replay doubting(@Nullable String reason) {
    return plus(new Replay(0, 0, 0, null, reason));
  }

  public Status status() {
    return reproduced > 0
        ? Status.FAIL
        : doubt == null && passed * 10L >= replays * 9L ? Status.PASS : Status.INCONCLUSIVE;
  }

  public String text() {
    if (example == null) {
      String kept = passed + " of " + replays + " replays kept the contract";
      return Words.of(status()) + ": " + kept + (doubt == null ? "" : ", but " + doubt);
    }
    Failure failure = example.failure().orElseThrow();
    List<String> facts =
        List.of(
            Show.count(failure.counted().size(), "step"), "replays " + reproduced + "/" + replays);
    return Transcript.of(
            failure.anomaly(),
            facts,
            Explanation.of(example.contract(), example.run(), failure.violation()))
        + example.log();
  }
}
