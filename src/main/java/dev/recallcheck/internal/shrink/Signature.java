package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A guess at which failures are one bug. It groups findings and steers around them, and never
 * excuses a failure.
 *
 * @param exception for an error, its message without names and numbers; else empty
 */
public record Signature(Anomaly anomaly, String exception, Ingredients ingredients) {
  /** A report spells the namespace "ns". */
  private static final Pattern CALL_OR_NAME =
      Pattern.compile("^\\w+ (threw|refused)|[\\w-]*(\\d|(?<![a-z])ns(?![a-z]))[\\w-]*");

  /** What half of a write can look like, depending on the calls around it. */
  static final Set<Anomaly> HALF_DONE =
      EnumSet.of(
          Anomaly.RESURRECTION,
          Anomaly.REORDER,
          Anomaly.WRONG_SEARCH,
          Anomaly.WRONG_PART,
          Anomaly.LOST_WRITE,
          Anomaly.TORN_RECORD,
          Anomaly.CORRUPTION,
          Anomaly.INCONSISTENT);

  public static Signature of(Anomaly anomaly, String summary, Scenario scenario) {
    String exception = anomaly == Anomaly.ERROR ? exception(summary) : "";
    return new Signature(anomaly, exception, new Ingredients(scenario));
  }

  static String exception(String summary) {
    return CALL_OR_NAME.matcher(Secrets.hide(summary)).replaceAll("");
  }

  public static Signature of(Failure failure) {
    return of(failure.anomaly(), failure.violation().summary(), failure.counted());
  }

  /** Whether the bug of this minimal case could be the cause of the other failure. */
  public boolean explains(Signature other) {
    // Calls of any kind may race in code that they share, such as a connection's set-up.
    if (!exception.isEmpty()
        && exception.equals(other.exception)
        && ingredients.race()
        && other.ingredients.race()) {
      return true;
    }
    boolean alike =
        anomaly == other.anomaly
            || (ingredients.interrupt()
                && HALF_DONE.contains(anomaly)
                && HALF_DONE.contains(other.anomaly));
    return alike && ingredients.areAllIn(other.ingredients);
  }

  /** The scenario without the rarest thing that this bug needs, if it has all that it needs. */
  public Scenario avoidedIn(Scenario other) {
    return ingredients.areAllIn(new Ingredients(other)) ? ingredients.takenOutOf(other) : other;
  }

  /** Whether two minimal cases may show one bug. */
  public boolean isTwinOf(Signature other) {
    return explains(other) || other.explains(this);
  }
}
