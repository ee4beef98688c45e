package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.RepeatedReads;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.shrink.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Explains a minimal case by the plainest run of it: one that goes through the gate, so that its
 * requests show, and that makes no closing read before the wrong one unless it needs that read.
 */
record Explainer(Setup setup, MinimalCase found, Call witness) {
  private static final int MOST_RUNS = 6;

  static Explanation explain(Setup setup, MinimalCase found) {
    Violation named = found.violation();
    Call witness = named.witness();
    Explanation explanation =
        Optional.ofNullable(named.anomaly() == Anomaly.HANG ? null : witness)
            .flatMap(call -> new Explainer(setup, found, call).byPlainerRun())
            .orElseGet(() -> Explanation.of(setup.contract(), found.run(), named));
    boolean searches =
        witness != null
            && witness.ok()
            && witness.type().takes(Argument.QUERY)
            && !setup.contract().memory().mayShowNothing(setup.contract(), witness.type());
    return searches
            && named.anomaly() == Anomaly.WRONG_SEARCH
            && !setup.resources().provider().embedded()
        ? explanation.withoutEmbedder()
        : explanation;
  }

  private Optional<Explanation> byPlainerRun() {
    Run run = found.run();
    List<Invoke> earlier =
        run.history().calls().stream()
            .filter(call -> call.step() == Call.CLOSING && call.before(witness))
            .map(Explainer::closing)
            .distinct()
            .toList();
    List<List<Invoke>> tries = new ArrayList<>();
    if (!earlier.isEmpty()) {
      tries.add(List.of(closing(witness)));
      earlier.stream()
          .limit(MOST_RUNS - 1)
          .forEach(read -> tries.add(List.of(read, closing(witness))));
    }
    if (run.requests().isEmpty() && setup.seesRequests()) {
      tries.add(List.of());
    }
    return tries.stream().flatMap(reads -> afterReading(reads).stream()).findFirst();
  }

  private static Invoke closing(Call call) {
    return new Invoke(Call.CLOSING, call.client(), call.operation());
  }

  /** Runs the case with these reads before its closing ones. If there are any, one must fail. */
  private Optional<Explanation> afterReading(List<Invoke> reads) {
    Scenario scenario = found.failure().trimmed();
    try (Execution execution = Execution.watched(setup, scenario)) {
      execution.runSteps();
      execution.runAlso(reads);
      if (!reads.isEmpty() && Checker.allows(setup.contract(), execution.result().history())) {
        return Optional.empty();
      }
      // The name of an anomaly may rest on what other reads find.
      RepeatedReads.close(setup, execution, scenario);
      Run run = execution.result();
      Violation named = found.violation();
      return JudgedRun.of(setup.contract(), run)
          .failure()
          .filter(again -> again.anomaly() == found.failure().anomaly())
          .filter(again -> again.counted().equals(found.failure().counted()))
          .map(Failure::violation)
          .map(seen -> named.fact(Fact.Type.RIGHT_AFTER_WAITING).map(seen::with).orElse(seen))
          .map(seen -> Explanation.of(setup.contract(), run, seen));
    }
  }
}
