package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.model.Words;
import dev.recallcheck.internal.report.Transcript;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.shrink.Failure;
import java.util.ArrayList;
import java.util.List;

/** The text form of a failure. */
final class FindingText {
  private FindingText() {}

  /** The anomaly, a line of facts, and the steps. */
  static List<String> lines(Trial trial, Verdict.Violation violation, String facts) {
    List<String> lines = new ArrayList<>();
    lines.add(Words.of(violation.anomaly()) + ": " + violation.summary());
    int steps = new Failure(trial.run().scenario(), violation).counted().size();
    lines.add("  " + steps + (steps == 1 ? " step, " : " steps, ") + facts);
    lines.addAll(Transcript.of(trial.run(), violation));
    return lines;
  }

  /** The end of the layer's log, if the run failed by an error or a hang. */
  static String log(Trial trial) {
    return trial.failure().filter(f -> f.anomaly().compareTo(Anomaly.HANG) <= 0).isPresent()
        ? trial.run().log()
        : "";
  }

  static String topology(Subject.Topology topology) {
    return topology == Subject.Topology.SHARED
        ? "one instance for all clients"
        : "an instance for each client";
  }
}
