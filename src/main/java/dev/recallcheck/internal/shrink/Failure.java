package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.List;

/** A scenario as it ran, and how it broke the contract. */
public record Failure(Scenario scenario, Verdict.Violation violation) {

  public Anomaly anomaly() {
    return violation.anomaly();
  }

  /** Whether the other has the same anomaly, and breaks the same invariant if any. */
  public boolean isNamedAs(Failure other) {
    return anomaly() == other.anomaly()
        && violation.invariant().equals(other.violation.invariant());
  }

  /** The scenario without the steps after the one that shows the anomaly. */
  public Scenario trimmed() {
    Call witness = violation.witness();
    List<Step> steps = scenario.steps();
    for (int at = 0; witness != null && at < steps.size(); at++) {
      if (steps.get(at).invokes().stream().anyMatch(invoke -> invoke.id() == witness.step())) {
        return new Scenario(steps.subList(0, at + 1));
      }
    }
    return scenario;
  }

  /** The steps that count: a closing read that shows the anomaly is one of them. */
  public Scenario counted() {
    Call witness = violation.witness();
    return witness != null && witness.step() == Call.CLOSING
        ? scenario.plus(witness.client(), witness.operation())
        : trimmed();
  }
}
