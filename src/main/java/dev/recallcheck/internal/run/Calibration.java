package dev.recallcheck.internal.run;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Timestamps;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.ClockExperiments.Misses;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds out by experiment which clock a layer keeps its deadlines by, on a server that keeps
 * expiries. If data outlives a clock move, either the layer is broken or the move did not reach
 * that clock. It is the second only if the data does go when another clock seems to have moved.
 */
public final class Calibration {
  private static final String SHORT_TTL = "a ttl of at most " + Show.duration(Timing.LONGEST_WAIT);
  private static final String DECLARE =
      ", and that cannot be moved. Let it take the time from its context and declare the feature clock, or test it with "
          + SHORT_TTL;
  private static final String OWN_CLOCK =
      "the layer keeps its deadlines by its own clock" + DECLARE;
  private static final String IN_FUNCTION =
      "a %s function of the layer uses the server's clock, which cannot be moved there. Test it without the feature clock, and with "
          + SHORT_TTL;

  private volatile boolean movesServerClock;
  private volatile boolean hasTimedFunction;
  private volatile @Nullable Timestamps pretended;

  /** Runs the experiments, and notes expiry as untestable if time cannot be moved for the layer. */
  void run(Setup setup) {
    Contract.Expiry expiry = setup.contract().expiry();
    if (expiry == null || setup.timing() == Timing.WAIT) {
      return;
    }
    ClockExperiments experiments = new ClockExperiments(setup, expiry, times -> pretended = times);
    List<String> unknown = setup.server().type().own().stream().map(ServerType::title).toList();
    if (!unknown.isEmpty() && (setup.timing() == Timing.NONE || experiments.misses().late() > 0)) {
      note(
          setup,
          "the layer may keep its deadlines in %s, whose time cannot be moved. Test it without the feature clock, and with %s"
              .formatted(ServerTypes.choice(unknown), SHORT_TTL));
      return;
    }
    if (!setup.server().type().keepsExpiries()) {
      return;
    }
    if (setup.timing() == Timing.SERVER) {
      withoutDeclaredClock(setup, experiments);
    } else if (hasTimedFunction && !experiments.misses().equals(new Misses(false, false, false))) {
      note(setup, IN_FUNCTION.formatted(setup.server().type().title()));
    }
  }

  private void withoutDeclaredClock(Setup setup, ClockExperiments experiments) {
    Misses plain = experiments.misses();
    if (plain.vanished() && experiments.writesItsOwnTimes()) {
      note(setup, OWN_CLOCK);
      return;
    }
    if (plain.late() == 0) {
      return;
    }
    movesServerClock = true;
    Misses shifted = experiments.misses();
    boolean mixesClocks = shifted.vanished() && !plain.vanished();
    if (!mixesClocks && shifted.late() < plain.late()) {
      return;
    }
    // A deadline from the layer's clock may be compared with the server's, so both must move.
    movesServerClock = mixesClocks;
    boolean ownClock = experiments.heedsItsOwnTimes(!plain.stayed());
    movesServerClock = false;
    List<ServerType> ageless =
        setup.server().type().members().stream().filter(type -> !type.keepsExpiries()).toList();
    if (ownClock) {
      note(setup, OWN_CLOCK);
    } else if (hasTimedFunction) {
      note(setup, IN_FUNCTION.formatted(setup.server().type().title()));
    } else if (plain.stayed() && !ageless.isEmpty()) {
      String where = ServerTypes.choice(ageless.stream().map(ServerType::title).toList());
      note(setup, "the layer may keep its deadlines in " + where + " by the real clock" + DECLARE);
    } else if (plain.stayed() && experiments.keepsOnlyACopy()) {
      note(setup, "the layer keeps a copy in its process, by its own clock if by any" + DECLARE);
    }
  }

  private static void note(Setup setup, String reason) {
    setup.untestable().note(Untestable.Topic.EXPIRY, reason);
  }

  /** Whether a clock move changes what the gate sends to the server. */
  boolean shifts(Timing timing) {
    return timing == Timing.CLOCK || movesServerClock;
  }

  ClockShift shift(Timing timing, RunClock time) {
    return new ClockShift() {
      @Override
      public long millis() {
        Timestamps moved = pretended;
        return shifts(timing) ? time.ahead() + (moved == null ? 0 : moved.seconds() * 1000) : 0;
      }

      @Override
      public @Nullable Timestamps timestamps() {
        return pretended;
      }

      @Override
      public void unreachable() {
        hasTimedFunction = true;
      }
    };
  }
}
