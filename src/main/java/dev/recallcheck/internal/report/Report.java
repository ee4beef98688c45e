package dev.recallcheck.internal.report;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Subject;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.server.ServerKind;
import dev.recallcheck.internal.shrink.Signature;
import org.jspecify.annotations.Nullable;

/**
 * A shrunk failure, with all that is needed to replay it.
 *
 * @param check the name of the check that found it
 * @param persistent whether the server wrote its data to disk
 * @param steps the scenario's operations, faults and clock moves, with the read that shows the
 *     anomaly
 * @param reproduced in how many of the {@code replays} it failed again
 * @param known why the user accepts this finding; null unless it is marked as known
 */
public record Report(
    String check,
    ServerKind server,
    boolean persistent,
    Subject.Topology topology,
    Contract contract,
    Anomaly anomaly,
    String summary,
    int steps,
    int replays,
    int reproduced,
    Origin origin,
    Scenario scenario,
    @Nullable String known) {

  private static final int USUAL_REPLAYS = 10;
  private static final int MOST_REPLAYS = 200;

  /** The generated scenario that it was shrunk from. */
  public record Origin(long seed, int scenario, int steps) {}

  /** Enough replays that a failure which depends on chance is very likely to show. */
  public int replaysNeeded() {
    return reproduced == 0
        ? MOST_REPLAYS
        : Math.min(MOST_REPLAYS, Math.max(USUAL_REPLAYS, 5 * replays / reproduced));
  }

  public Report withKnown(@Nullable String reason) {
    return new Report(
        check,
        server,
        persistent,
        topology,
        contract,
        anomaly,
        summary,
        steps,
        replays,
        reproduced,
        origin,
        scenario,
        reason);
  }

  public Signature signature() {
    return Signature.of(anomaly, summary, scenario);
  }
}
