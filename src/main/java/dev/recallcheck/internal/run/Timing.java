package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.server.ServerKind;
import java.time.Duration;

/** How a scenario's clock moves reach a layer. */
public enum Timing {
  /** The layer follows the context's clock, which jumps; so do the server's expiries. */
  CLOCK,
  /** Only the server's expiries jump. */
  SERVER,
  /** The layer may keep deadlines by the real clock, so they are waited out. */
  WAIT,
  /** Nothing that could be moved: no clock move is generated. */
  NONE;

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  public static Timing of(Contract contract, Profile profile, ServerKind server) {
    if (profile.has(Feature.CLOCK)) {
      return CLOCK;
    }
    Duration deadline = contract.visibility().deadline();
    if (deadline != null && deadline.compareTo(LONGEST_WAIT) > 0) {
      throw tooLong("deadline", deadline);
    }
    Contract.Expiry expiry = contract.expiry();
    if (expiry != null && expiry.ttl().compareTo(LONGEST_WAIT) <= 0) {
      return WAIT;
    }
    if (expiry != null && server != ServerKind.REDIS) {
      throw tooLong("ttl", expiry.ttl());
    }
    return server == ServerKind.REDIS ? SERVER : NONE;
  }

  private static SetupException tooLong(String key, Duration duration) {
    return new SetupException(
        "a %s of %s would have to be waited out in real time. Let the layer use Context.clock() and declare Feature.CLOCK, or test it with at most %s"
            .formatted(key, Show.duration(duration), Show.duration(LONGEST_WAIT)));
  }
}
