package dev.recallcheck.internal.judge;

import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.report.ExplanationText;
import dev.recallcheck.internal.shrink.Failure;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Several runs of one scenario.
 *
 * @param reproduced how many broke the contract
 * @param passed how many surely kept it
 * @param failed the first that broke it
 * @param doubt why runs that kept it do not show that the bug is gone
 */
public record Replay(
    int replays, int reproduced, int passed, @Nullable FailedRun failed, @Nullable String doubt) {
  public static final Replay NONE = new Replay(0, 0, 0, null, null);

  /** One run. If it fails in a way that does not count, it has not shown this bug, and passed. */
  public static Replay of(JudgedRun run, Predicate<FailedRun> counts) {
    FailedRun failed = run.asFailed().filter(counts).orElse(null);
    boolean passed = failed == null && (run.passed() || run.failure().isPresent());
    return new Replay(1, failed == null ? 0 : 1, passed ? 1 : 0, failed, null);
  }

  public Replay plus(Replay more) {
    FailedRun first = failed != null ? failed : more.failed;
    return new Replay(
        replays + more.replays, reproduced + more.reproduced, passed + more.passed, first, doubt);
  }

  public Replay doubting(@Nullable String reason) {
    return new Replay(replays, reproduced, passed, failed, reason);
  }

  public Status status() {
    if (reproduced > 0) {
      return Status.FAIL;
    }
    return doubt == null && passed * 10L >= replays * 9L ? Status.PASS : Status.INCONCLUSIVE;
  }

  public String text() {
    if (failed == null) {
      String kept = passed + " of " + replays + " replays kept the contract";
      return Words.of(status()) + ": " + kept + (doubt == null ? "" : ", but " + doubt);
    }
    Failure failure = failed.failure();
    String steps = Show.count(failure.counted().size(), "step");
    List<String> facts = List.of(steps, "replays " + reproduced + "/" + replays);
    Explanation explanation =
        Explanation.of(failed.judged().contract(), failed.run(), failure.violation());
    return ExplanationText.of(failure.anomaly(), facts, explanation) + failed.log();
  }
}
