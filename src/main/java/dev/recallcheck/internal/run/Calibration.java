package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Timestamps;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BooleanSupplier;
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

  /**
   * What went wrong when the clock was moved.
   *
   * @param kept data outlived its deadline after a write that should not have refreshed it
   * @param stayed data that was left alone outlived its deadline
   * @param vanished a new write was gone at once
   */
  private record Misses(boolean kept, boolean stayed, boolean vanished) {
    int late() {
      return (kept ? 1 : 0) + (stayed ? 1 : 0);
    }
  }

  /** Runs the experiments, and notes expiry as untestable if time cannot be moved for the layer. */
  void run(Setup setup) {
    Contract.Expiry expiry = setup.contract().expiry();
    if (expiry == null || setup.timing() == Timing.WAIT) {
      return;
    }
    Experiments experiments = new Experiments(setup, expiry);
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

  private void withoutDeclaredClock(Setup setup, Experiments experiments) {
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

  /** A few fixed runs. A call that fails shows nothing, and so leaves the layer to the search. */
  private final class Experiments {
    private final Setup setup;
    private final boolean writesRefresh;
    private final Memory memory;
    private final Duration lag;
    private final Duration gone;
    private final Duration reach;
    private final Caller caller;

    Experiments(Setup setup, Contract.Expiry expiry) {
      this.setup = setup;
      this.writesRefresh = expiry.refreshOn().contains(Contract.Access.WRITE);
      this.memory = setup.contract().memory();
      this.lag =
          Objects.requireNonNullElse(setup.contract().visibility().deadline(), Duration.ZERO);
      this.gone = Lifetime.surelyGone(expiry).plus(lag);
      // A day more, since a date may be in any time zone.
      this.reach = gone.multipliedBy(2).plusDays(1);
      String user = UUID.randomUUID().toString().replace("-", "");
      this.caller = memory.caller(setup.profile().features(), user, "s1", "a1");
    }

    Misses misses() {
      Step half = new Step.Advance(gone.dividedBy(2).plusMillis(1));
      List<Step> steps = new ArrayList<>(List.of(write(1), half));
      steps.addAll(laterWrites());
      steps.addAll(List.of(half, read(4, 1), new Step.Advance(gone), read(5, 2), write(6)));
      try (Execution execution = Execution.watched(setup, new Scenario(steps))) {
        execution.runSteps();
        boolean refreshed = writesRefresh && !memory.identifiesItems();
        boolean kept = !refreshed && showed(execution, 4, 1).contains(true);
        return new Misses(kept, showed(execution, 5, 2).contains(true), !appears(execution, 6));
      }
    }

    /** At these, a layer may give the server again a deadline that it stored at the first write. */
    private List<Step.Invoke> laterWrites() {
      String text = Token.number(1);
      Example first = Example.of(caller, Token.id(text), text, () -> text);
      return setup
          .profile()
          .offering(type -> type.has(Trait.EDITS) && !writesRefresh)
          .map(edit -> List.of(write(2), new Step.Invoke(3, 0, edit.example(first))))
          .orElse(List.of(write(2)));
    }

    /**
     * Whether data stays while it looks a little older, and goes when it looks too old.
     *
     * @param whenWriting whether the server ends a life by itself, and the layer need only look at
     *     its times when it writes
     */
    boolean heedsItsOwnTimes(boolean whenWriting) {

      try (Execution execution = Execution.watched(setup, new Scenario(List.of(write(1))))) {
        execution.runSteps();
        pretended = new Timestamps(1, reach);
        if (!appears(execution, 1)) {
          return false;
        }
        pretended = new Timestamps(gone.toSeconds() + 2, reach);
        execution.runAlso(whenWriting ? laterWrites() : List.of());
        execution.runAlso(List.of(read(4, 1)));
        return showed(execution, 4, 1).contains(false);
      } finally {
        pretended = null;
      }
    }

    /** Whether a write after a clock move lasts, once the times that it carries have moved too. */
    boolean writesItsOwnTimes() {
      Scenario later = new Scenario(List.of(new Step.Advance(gone)));
      try (Execution execution = Execution.watched(setup, later)) {
        execution.runSteps();
        pretended = new Timestamps(gone.toSeconds(), reach);
        execution.runAlso(List.of(write(1)));
        return appears(execution, 1);
      } finally {
        pretended = null;
      }
    }

    /** Whether the server lets the data go, and only an instance that saw it still shows it. */
    boolean keepsOnlyACopy() {
      if (!lag.isZero()) {
        // The copy may last only until the deadline, and the search waits that out.
        return false;
      }
      Step reopen = new Step.Disrupt(Fault.REOPEN, null);
      List<Step> steps =
          List.of(write(1), read(2, 1), new Step.Advance(gone), read(3, 1), reopen, read(4, 1));
      try (Execution execution = Execution.watched(setup, new Scenario(steps))) {
        execution.runSteps();
        return showed(execution, 3, 1).contains(true) && showed(execution, 4, 1).contains(false);
      }
    }

    private boolean appears(Execution execution, int write) {
      BooleanSupplier shows =
          () -> {
            execution.runAlso(List.of(read(Call.CLOSING, write)));
            return showed(execution, Call.CLOSING, write).contains(true);
          };
      return Probe.eventually(execution, lag, shows);
    }

    /** For each time that the read returned, whether it showed the write. */
    private List<Boolean> showed(Execution execution, int read, int write) {
      return execution.result().history().calls().stream()
          .filter(call -> call.step() == read && call.ok())
          .map(call -> setup.contract().tokens(call.answer().texts()).contains(Token.number(write)))
          .toList();
    }

    private Step.Invoke write(int id) {
      String text = Token.number(id);
      return new Step.Invoke(id, 0, memory.write(caller, Token.id(text), text, Map.of()));
    }

    private Step.Invoke read(int id, int write) {
      return new Step.Invoke(id, 0, memory.read(caller, Token.number(write), 3));
    }
  }
}
