package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Step;
import java.util.Optional;

/**
 * Names the likely cause of a failure. A mistake counts only if the requests show it and it can
 * lead to that anomaly: no cause is better than a wrong one.
 */
final class Causes {
  private Causes() {}

  static Optional<Cause> of(Contract contract, Run run, Violation violation, Wording wording) {
    Call witness = violation.witness();
    // Among free threads, neither the order of the requests nor their senders are sure.
    if (witness == null || run.scenario().races(Step.Mode.FREE)) {
      return Optional.empty();
    }
    Trace trace = Trace.of(contract, witness, run.requests(), wording);
    Anomaly anomaly = violation.anomaly();
    Optional<Cause> swallowed =
        anomaly.compareTo(Anomaly.LEAK) > 0 ? FaultCauses.swallowedRead(trace) : Optional.empty();
    return swallowed.or(() -> byAnomaly(anomaly, trace));
  }

  private static Optional<Cause> byAnomaly(Anomaly anomaly, Trace trace) {
    return switch (anomaly) {
      case LEAK -> ScopeCauses.leak(trace);
      case LOST_WRITE -> ScopeCauses.loss(trace).or(() -> interference(trace));
      case DUPLICATE -> FaultCauses.resent(trace).or(() -> interference(trace));
      case MISSED_EXPIRY -> FaultCauses.cutShort(trace).or(() -> ExpiryCauses.noExpiry(trace));
      case RESURRECTION, REORDER, WRONG_PART, TORN_RECORD, CORRUPTION, INCONSISTENT ->
          interference(trace);
      case ERROR, HANG, EARLY_EXPIRY, STALE_READ, WRONG_SEARCH -> Optional.empty();
    };
  }

  private static Optional<Cause> interference(Trace trace) {
    return FaultCauses.cutShort(trace)
        .or(() -> RaceCauses.staleWrite(trace))
        .or(() -> RaceCauses.splitWrite(trace));
  }
}
