package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.shrink.Failure;

/**
 * A failure that has been shrunk and replayed.
 *
 * @param violation that of the failed run, under its final name
 */
record MinimalCase(FailedRun failed, Verdict.Violation violation, Replay replay) {
  Failure failure() {
    return failed.failure();
  }

  Run run() {
    return failed.run();
  }
}
