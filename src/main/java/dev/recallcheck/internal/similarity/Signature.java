package dev.recallcheck.internal.similarity;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.DropSteps;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.SerialiseRaces;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A guess at which failures are one bug. It groups findings and steers around them, and never
 * excuses a failure. A minimal case needs all that it has, so a failure that lacks any of that has
 * another cause.
 *
 * @param exception for an error, its message without names and numbers; for a broken invariant, its
 *     name; else empty
 */
public record Signature(Anomaly anomaly, String exception, Scenario scenario) {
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

  public static Signature of(Anomaly anomaly, String invariant, String summary, Scenario scenario) {
    String detail =
        switch (anomaly) {
          case ERROR -> exception(summary);
          case INVARIANT -> invariant;
          default -> "";
        };
    return new Signature(anomaly, detail, scenario);
  }

  public static Signature of(Failure failure) {
    return of(failure.violation(), failure.counted());
  }

  public static Signature of(Verdict.Violation violation, Scenario scenario) {
    return of(violation.anomaly(), violation.invariant(), violation.summary(), scenario);
  }

  static String exception(String summary) {
    return CALL_OR_NAME.matcher(Secrets.hide(summary)).replaceAll("");
  }

  /** Whether the bug of this minimal case could be the cause of the other failure. */
  public boolean explains(Signature other) {
    if (anomaly == Anomaly.INVARIANT && !exception.equals(other.exception)) {
      return false;
    }
    // Calls of any kind may race in code that they share, such as a connection's set-up.
    if (!exception.isEmpty() && exception.equals(other.exception) && races() && other.races()) {
      return true;
    }
    // One bug in a call that is cut into, by a race or by a fault, shows as many anomalies.
    boolean cutInto = races() || scenario.faults().stream().anyMatch(Fault::hitsRequest);
    boolean alike =
        anomaly == other.anomaly
            || (cutInto && HALF_DONE.contains(anomaly) && HALF_DONE.contains(other.anomaly));
    return alike && needs().allMatch(removal -> changes(removal, other.scenario));
  }

  /** Whether two minimal cases may show one bug. */
  public boolean isTwinOf(Signature other) {
    return explains(other) || other.explains(this);
  }

  /** The scenario without the rarest thing that this bug needs, if it has all that it needs. */
  public Scenario avoidedIn(Scenario other) {
    List<UnaryOperator<Scenario>> needs = needs().toList();
    boolean met = !needs.isEmpty() && needs.stream().allMatch(removal -> changes(removal, other));
    return met ? needs.get(0).apply(other) : other;
  }

  private boolean races() {
    return !scenario.races().isEmpty();
  }

  /** How to take out each thing that the case has, the rarest first. */
  private Stream<UnaryOperator<Scenario>> needs() {
    List<UnaryOperator<Scenario>> all =
        new ArrayList<>(EnumSet.range(Factor.EMPTY_LIST, Factor.OUTAGE));
    for (Operation operation : scenario.operations()) {
      all.add(other -> other.map(call -> isLike(operation, call) ? call.withStrike(null) : call));
    }
    all.add(Factor.REOPEN);
    scenario.races().stream()
        .flatMap(SerialiseRaces::pairs)
        .forEach(pair -> all.add(other -> SerialiseRaces.serial(other, race -> has(race, pair))));
    all.add(Factor.CLOCK_MOVE);
    all.add(Factor.METADATA);
    for (Operation operation : scenario.operations()) {
      if (!isInEveryScenario(operation)) {
        all.add(other -> DropSteps.keeping(other, call -> !isLike(operation, call)));
      }
    }
    return all.stream().filter(removal -> changes(removal, scenario));
  }

  private static boolean changes(UnaryOperator<Scenario> removal, Scenario scenario) {
    return !removal.apply(scenario).equals(scenario);
  }

  private static boolean isLike(Operation operation, Step.Invoke call) {
    return call.operation().type().equals(operation.type());
  }

  /** A write that goes wrong beside itself is unguarded, and goes wrong beside any other write. */
  private static boolean has(Step.Race race, List<Step.Invoke> pair) {
    List<OperationType> types = EquivalentCases.types(pair);
    OperationType first = types.get(0);
    Predicate<List<OperationType>> alike =
        first.equals(types.get(1)) && first.writes()
            ? other -> other.contains(first) && other.stream().allMatch(OperationType::writes)
            : types::equals;
    return SerialiseRaces.pairs(race).map(EquivalentCases::types).anyMatch(alike);
  }

  /** The plain write and the plain reads, which are among the closing reads if nowhere else. */
  private static boolean isInEveryScenario(Operation operation) {
    OperationType type = operation.type();
    return type.has(Trait.REQUIRED)
        || (!type.has(Trait.VARIANT)
            && type.memory().closingReads(operation.caller(), List.of(operation)).stream()
                .anyMatch(read -> read.type() == type));
  }
}
