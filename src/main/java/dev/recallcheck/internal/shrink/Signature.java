package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.EnumSet;
import java.util.Set;

/** What tells one bug from another, without running anything. */
public record Signature(Anomaly anomaly, Ingredients ingredients) {
  /** What half of a write can look like, depending on the calls around it. */
  private static final Set<Anomaly> HALF_DONE =
      EnumSet.of(
          Anomaly.RESURRECTION,
          Anomaly.REORDER,
          Anomaly.WRONG_SEARCH,
          Anomaly.LOST_WRITE,
          Anomaly.TORN_RECORD,
          Anomaly.CORRUPTION,
          Anomaly.INCONSISTENT);

  public static Signature of(Anomaly anomaly, Scenario scenario) {
    return new Signature(anomaly, new Ingredients(scenario));
  }

  public static Signature of(Failure failure) {
    return of(failure.anomaly(), failure.counted());
  }

  /** Whether the bug of this minimal case could be the cause of the other failure. */
  public boolean explains(Signature other) {
    boolean alike =
        anomaly == other.anomaly
            || (ingredients.interrupt()
                && HALF_DONE.contains(anomaly)
                && HALF_DONE.contains(other.anomaly));
    return alike && ingredients.areAllIn(other.ingredients);
  }

  /** Whether two minimal cases may show one bug. */
  public boolean isTwinOf(Signature other) {
    return explains(other) || other.explains(this);
  }
}
