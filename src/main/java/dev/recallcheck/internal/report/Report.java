package dev.recallcheck.internal.report;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.model.Additions;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.similarity.Signature;
import org.jspecify.annotations.Nullable;

/**
 * A shrunk failure, with all that is needed to replay it.
 *
 * @param check the name of the check that found it
 * @param persistent whether the server wrote its data to disk
 * @param invariant the name of the user's invariant that it breaks; empty for any other anomaly
 * @param steps the scenario's operations, faults and clock moves, with the read that shows the
 *     anomaly
 * @param reproduced in how many of the {@code replays} it failed again. A report that was saved
 *     before its shrink ended has no replays
 * @param known why the user accepts this finding; null unless it is marked as known
 */
public record Report(
    String check,
    ServerSet server,
    boolean persistent,
    LayerUnderTest.Topology topology,
    Contract contract,
    Anomaly anomaly,
    String invariant,
    String summary,
    int steps,
    int replays,
    int reproduced,
    Origin origin,
    Scenario scenario,
    @Nullable String known) {

  public static final int USUAL_REPLAYS = 10;
  private static final int FEWEST_OF_FREE_RACE = 100;
  private static final int MOST_REPLAYS = 4000;
  private static final int REPLAYS_THAT_CANNOT_TELL = 200;
  private static final double MISS = 0.001;

  /** The generated scenario that it was shrunk from. */
  public record Origin(long seed, int scenario, int steps) {}

  /** Whether the case may pass although its bug is there. */
  public boolean byChance() {
    return reproduced < replays || scenario.races(Step.Mode.FREE);
  }

  /**
   * How many runs must pass before a miss is less likely than 1 in 1,000. The rate is itself only
   * an estimate, so each run that passes lowers it (the rule of succession). The count is doubled,
   * since another machine has another rate.
   */
  public int replaysToTell() {
    int runs = 0;
    for (double miss = 1; miss >= MISS && runs <= MOST_REPLAYS; runs++) {
      miss *= 1 - (reproduced + 1.0) / (replays + runs + 2.0);
    }
    return 2 * runs;
  }

  /** How often to run it before giving up on seeing it fail. */
  public int replaysNeeded() {
    if (!byChance()) {
      return USUAL_REPLAYS;
    }
    int fewest = scenario.races(Step.Mode.FREE) ? FEWEST_OF_FREE_RACE : USUAL_REPLAYS;
    int toTell = replaysToTell();
    return toTell > MOST_REPLAYS ? REPLAYS_THAT_CANNOT_TELL : Math.max(fewest, toTell);
  }

  public Report withKnown(@Nullable String reason) {
    return with(scenario, reason);
  }

  /** The same with the code of the user's operations in it. Throws if one is not declared. */
  public Report with(Additions additions) {
    if (anomaly == Anomaly.INVARIANT
        && additions.invariants().stream().noneMatch(each -> each.name().equals(invariant))) {
      throw onlyItsTest("the invariant " + Show.quoted(invariant));
    }
    return with(
        scenario.map(call -> call.withOperation(declared(call.operation(), additions))), known);
  }

  private Operation declared(Operation operation, Additions additions) {
    String name = operation.type().spelling();
    return !operation.type().has(OperationType.Trait.OWN)
        ? operation
        : additions.operations().stream()
            .filter(type -> type.spelling().equals(name))
            .findFirst()
            .orElseThrow(() -> onlyItsTest("the operation " + Show.visible(name)))
            .adopt(operation);
  }

  /** Throws if only the test that found it can replay it. */
  public void requireNoCode() {
    if (!server.own().isEmpty()) {
      throw onlyItsTest("the server " + server.own().get(0));
    }
    with(Additions.NONE);
  }

  private SetupException onlyItsTest(String what) {
    return new SetupException(
        "the report needs %s, which is code of the check %s. Only a test that declares it can replay the report"
            .formatted(what, Show.quoted(check)));
  }

  private Report with(Scenario calls, @Nullable String reason) {
    return new Report(
        check,
        server,
        persistent,
        topology,
        contract,
        anomaly,
        invariant,
        summary,
        steps,
        replays,
        reproduced,
        origin,
        calls,
        reason);
  }

  public Signature signature() {
    return Signature.of(anomaly, invariant, summary, scenario);
  }
}
