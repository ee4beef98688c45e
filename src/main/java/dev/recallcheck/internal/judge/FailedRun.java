package dev.recallcheck.internal.judge;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Failure;

/** A run that broke its contract, through no doing of RecallCheck's. */
public record FailedRun(JudgedRun judged, Failure failure) {
  public Run run() {
    return judged.run();
  }

  public Anomaly anomaly() {
    return failure.anomaly();
  }

  /** Whether it failed by an error or a hang, and not by a wrong answer. */
  public boolean brokeDown() {
    return anomaly().isErrorOrHang();
  }

  /** Whether threads ran freely before it failed, so that it may not fail again. */
  public boolean ranFreely() {
    return failure.trimmed().races(Step.Mode.FREE);
  }

  /** The end of the layer's log, if that may explain the failure. */
  public String log() {
    return brokeDown() ? run().log() : "";
  }
}
