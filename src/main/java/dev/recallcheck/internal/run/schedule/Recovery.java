package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.schedule.Decision.Next;
import dev.recallcheck.internal.run.schedule.LayerHabits.Timer;
import dev.recallcheck.internal.scenario.Fault;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Decides which exceptions a fault is to blame for, and when a call is made again. The contract's
 * {@code recovery} holds for all instances at once, since they may share a circuit breaker.
 */
final class Recovery {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
  private static final long FIRST_SKIP_MILLIS = 100;

  /** A point in a run: the real time, that on the layer's clock, and the faults of an instance. */
  record Stamp(long real, long clock, int faults) {
    Stamp(RunState state, int faults) {
      this(state.now, state.layerTime(), faults);
    }
  }

  private final RunState state;
  private final Contract contract;
  private final long allowed;
  private final Map<Contract, Timer> timers;
  private final Map<Integer, Connections> byInstance = new HashMap<>();
  private Stamp fault = new Stamp(0, 0, 0);
  private boolean unnotedFault;
  private long waited;
  private boolean skipped;

  Recovery(RunState state) {
    this.state = state;
    this.contract = state.conditions.contract();
    this.allowed = contract.recovery().toMillis();
    this.timers = state.habits.timers;
  }

  Connections connections(int instance) {
    return byInstance.computeIfAbsent(instance, number -> new Connections());
  }

  void faultHit(Connections connections, Fault type, Exchange exchange) {
    connections.hit(type, exchange);
    state.faulted = true;
    unnotedFault = true;
  }

  /** A fault on a request counts from the end of the next call, which may have been retrying. */
  void noteFaults() {
    if (unnotedFault) {
      unnotedFault = false;
      restart();
    }
  }

  /** Starts the time anew: a fault has happened, or a call has only now run into one. */
  void restart() {
    fault = new Stamp(state, 0);
    waited = 0;
    skipped = false;
  }

  Decision.Conclude conclude(Invocation call, Event.CallEnded end, boolean racing) {
    String error = end.error();
    if (end.outcome() instanceof Outcome.Ok) {
      answered();
    }
    boolean hit = call.connections.faults > call.began.faults();
    if (end.outcome() instanceof Outcome.Conflict conflict) {
      // A fault may be why the layer refused, but does not take back its promise of no effect.
      noteFaults();
      boolean underFault = hit || (allowed > 0 && inTime(call.began));
      Outcome refusal = new Outcome.Conflict(conflict.message(), underFault);
      return new Decision.Conclude(end.client(), refusal, Next.NEXT_CALL, 0);
    }
    if (error == null || (end.outcome() instanceof Outcome.Rejected && !hit)) {
      return unexcused(call, end);
    }
    noteFaults();
    long pause = 0;
    if (call.connections.metFault(hit)) {
      restart();
    } else {
      pause = allowed == 0 ? call.connections.pauseToReconnect(state.now) : 0;
      if (allowed == 0 ? pause == 0 : !inTime(call.began)) {
        return unexcused(call, end);
      }
    }
    // A write is repeated only at the end of a run, since earlier its repeat would hide a
    // duplicate. In a race, a wait would hold up the parked requests, and a skip would end the
    // leases of live clients.
    boolean again =
        (!call.invoke.operation().type().writes() || call.invoke.id() == Call.CLOSING)
            && (allowed == 0 || !racing);
    Next next = again ? Next.SAME_CALL : Next.NEXT_CALL;
    pause = again && allowed > 0 ? passTime(error) : pause;
    return new Decision.Conclude(end.client(), new Outcome.Unknown(error), next, pause);
  }

  private Decision.Conclude unexcused(Invocation call, Event.CallEnded end) {
    if (!(end.outcome() instanceof Outcome.Threw threw)) {
      return new Decision.Conclude(end.client(), end.outcome(), Next.NEXT_CALL, 0);
    }
    state.disturbed |= !call.parked.isEmpty();
    // A call may give up on a lock once its clock says that it has waited for long.
    Outcome outcome = call.clockJumped ? new Outcome.Unknown(threw.message()) : threw;
    return new Decision.Conclude(end.client(), outcome, Next.NO_MORE_CALLS, 0);
  }

  /** Notes that a call has returned, perhaps in spite of a fault. */
  private void answered() {
    if (skipped && waited > 0 && timers.putIfAbsent(contract, Timer.REAL) == null) {
      state.skippedInVain = true;
    }
    skipped = false;
    waited = 0;
    noteFaults();
  }

  private boolean inTime(Stamp began) {
    if (followsClock() && waited >= LONGEST_WAIT.toMillis()) {
      timers.put(contract, Timer.CLOCK);
    }
    boolean byClock = timers.get(contract) == Timer.CLOCK;
    return state.faulted
        && (byClock ? began.clock() - fault.clock() : began.real() - fault.real()) <= allowed;
  }

  /**
   * Skips time, or gives the pause before a call is made again. The steps grow, so that little more
   * passes than the layer needs and no data expires for nothing.
   */
  private long passTime(String error) {
    long passed = state.layerTime() - fault.clock();
    if (followsClock() && passed <= allowed) {
      skipped = true;
      state.skip(Math.min(Math.max(FIRST_SKIP_MILLIS, passed), allowed + 1 - passed));
      return 0;
    }
    if (waited >= LONGEST_WAIT.toMillis() && allowed > LONGEST_WAIT.toMillis()) {
      throw new SetupException(
          "the layer still failed %1$s after a fault (%2$s), and a recovery of %3$s would have to be waited out in real time. Let it time its recovery by the clock in its context and declare the feature clock, or test it with at most %1$s"
              .formatted(
                  Show.duration(LONGEST_WAIT),
                  Show.visible(error),
                  Show.duration(contract.recovery())));
    }
    long pause = backOff(waited);
    waited += pause;
    return pause;
  }

  /**
   * A pause about as long as the earlier ones together. It stays well under any hang limit, since a
   * pause is no progress.
   */
  static long backOff(long earlierMillis) {
    return Math.min(Math.max(10, earlierMillis), 200);
  }

  private boolean followsClock() {
    return state.conditions.followsClock() && timers.get(contract) != Timer.REAL;
  }
}
