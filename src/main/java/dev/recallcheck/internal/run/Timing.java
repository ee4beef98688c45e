package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Profile;
import java.time.Duration;

/** How a scenario's clock moves reach a layer. */
public enum Timing {
  /** The layer follows the context's clock, which jumps; so do the server's expiries. */
  CLOCK,
  /** The server's expiries jump, and its clock too if the layer's deadlines go by that. */
  SERVER,
  /** The layer may keep deadlines by the real clock, so they are waited out. */
  WAIT,
  /** Nothing that could be moved: no clock move is generated. */
  NONE;

  static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  static Timing of(Contract contract, Profile profile, ServerSet server) {
    if (profile.has(Feature.CLOCK)) {
      return CLOCK;
    }
    Contract.Expiry expiry = contract.expiry();
    if (expiry != null && expiry.ttl().compareTo(LONGEST_WAIT) <= 0) {
      return WAIT;
    }
    return server.keepsExpiries() ? SERVER : NONE;
  }

  /** Refuses a contract whose deadlines could be neither skipped nor waited out. */
  static void require(Contract contract, Profile profile, ServerSet server) {
    Timing timing = of(contract, profile, server);
    Duration deadline = contract.visibility().deadline();
    if (timing != CLOCK && deadline != null && deadline.compareTo(LONGEST_WAIT) > 0) {
      throw tooLong("deadline", deadline);
    }
    Contract.Expiry expiry = contract.expiry();
    if (timing == NONE && expiry != null && server.own().isEmpty()) {
      throw tooLong("ttl", expiry.ttl());
    }
  }

  private static SetupException tooLong(String key, Duration duration) {
    return new SetupException(
        "a %s of %s would have to be waited out in real time. Let the layer take the time from its context and declare the feature clock, or test it with at most %s"
            .formatted(key, Show.duration(duration), Show.duration(LONGEST_WAIT)));
  }
}
