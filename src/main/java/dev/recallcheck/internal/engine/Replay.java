package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.model.Words;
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
 */
public record Replay(int replays, int reproduced, int passed, @Nullable Trial example) {

  static Replay of(Stream<Trial> trials, Predicate<Failure> counts) {
    return trials
        .map(
            t ->
                t.failure().filter(counts).isPresent()
                    ? new Replay(1, 1, 0, t)
                    : new Replay(1, 0, t.passed() ? 1 : 0, null))
        .reduce(new Replay(0, 0, 0, null), Replay::plus);
  }

  Replay plus(Replay more) {
    return new Replay(
        replays + more.replays,
        reproduced + more.reproduced,
        passed + more.passed,
        example != null ? example : more.example);
  }

  public Status status() {
    return reproduced > 0
        ? Status.FAIL
        : passed * 10L >= replays * 9L ? Status.PASS : Status.INCONCLUSIVE;
  }

  public String text() {
    if (example == null) {
      return Words.of(status()) + ": " + passed + " of " + replays + " replays kept the contract";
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
