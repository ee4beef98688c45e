package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides what happens next in one run. A run is a series of phases, each a sequence of invocations
 * or a race. The same events at the same times always give the same decisions.
 */
public final class Scheduler {
  /** How long the requests that are on their way are given to come back. */
  private static final long DRAIN_MILLIS = 5000;

  private enum PhaseState {
    NONE,
    SEQUENCE,
    RACE,
    /** Its calls are over, and it waits for their last requests. */
    ENDING
  }

  private final RunState state;
  private final Leases leases;
  private final Recovery recovery;
  private final Parking parking;
  private final HangDetector hangs;
  private final List<Event.ClientReady> ready = new ArrayList<>();
  private PhaseState phase = PhaseState.NONE;
  private @Nullable GatedRace race;

  /** For threads that run freely on one instance, whose requests cannot be told apart. */
  private @Nullable Replies commonReplies;

  private int unbegun;
  private long phaseBegan;
  private @Nullable Long drainBegan;
  private long hangLimit;
  private boolean maySkip;
  private boolean gaveUp;

  public Scheduler(Conditions conditions, LayerHabits habits) {
    this.state = new RunState(conditions, habits);
    this.leases = new Leases(state);
    this.recovery = new Recovery(state);
    this.parking = new Parking(state, leases, recovery);
    this.hangs = new HangDetector(state, leases);
  }

  /**
   * The decisions that follow from an event, in the order in which to carry them out.
   *
   * @param now the real time, in milliseconds since 1970; it never goes back
   * @param ahead how far clock moves and skips have put the scenario's time ahead of that
   */
  public List<Decision> on(Event event, long now, long ahead) {
    state.now = now;
    state.ahead = ahead;
    state.decisions.clear();
    handle(event);
    if (!state.frozen) {
      admitClients();
      endPhaseIfOver();
    }
    return List.copyOf(state.decisions);
  }

  private void handle(Event event) {
    if (event instanceof Event.RequestArrived arrival) {
      parking.arrived(arrival);
    } else if (event instanceof Event.ReplyArrived reply) {
      parking.replied(reply.exchange());
    } else if (event instanceof Event.ExchangeEnded end) {
      parking.ended(end.exchange());
    } else if (event instanceof Event.ClientReady client) {
      ready.add(client);
    } else if (event instanceof Event.CallBegan began) {
      invocationOf(began.invoke().client()).beginCall(state, commonReplies);
    } else if (event instanceof Event.CallEnded end) {
      state.decide(recovery.conclude(invocationOf(end.client()), end, phase == PhaseState.RACE));
      state.progressed();
    } else if (event instanceof Event.ClientDone done) {
      parking.finish(invocationOf(done.client()));
    } else if (event instanceof Event.LockWaits waits) {
      state.live.forEach(call -> call.waitsForLock = waits.clients().contains(call.client));
    } else if (event instanceof Event.TimePassed passed) {
      hangLimit = passed.hangLimit().toMillis();
      maySkip = true;
      state.keys.clear();
      state.computing.clear();
      state.waiting.clear();
      decide();
    } else if (event instanceof Event.KeySeen seen) {
      state.keys.put(seen.key(), seen);
      decide();
    } else if (event instanceof Event.RequestSeen seen) {
      state.waiting.put(seen.exchange(), seen.waitsForLock());
      decide();
    } else if (event instanceof Event.ClientSeen seen) {
      state.computing.put(seen.client(), seen.computing());
      decide();
    } else if (event instanceof Event.SequenceBegan sequence) {
      begin(sequence.invokes(), null);
    } else if (event instanceof Event.RaceBegan began) {
      begin(began.race().invokes(), began.race());
    } else if (event instanceof Event.ConnectionsCut cut) {
      recovery.connections(cut.instance()).cut(cut.server(), cut.connections());
    } else if (event instanceof Event.Disrupted) {
      state.faulted = true;
      recovery.restart();
    } else if (event instanceof Event.Aborted && inPhase()) {
      end(new Outcome.Unknown("the run ended"));
    }
  }

  private void begin(List<Step.Invoke> invokes, Step.@Nullable Race step) {
    boolean free = step != null && step.mode() == Step.Mode.FREE;
    phase = step == null ? PhaseState.SEQUENCE : PhaseState.RACE;
    race = step == null || free ? null : new GatedRace(state, parking, leases, step);
    commonReplies = free && state.conditions.shared() ? new Replies(state) : null;
    state.gated = race != null;
    state.faultAimed = !free && invokes.stream().anyMatch(invoke -> invoke.strike() != null);
    unbegun = invokes.size();
    ready.clear();
    beginAfresh();
  }

  private void beginAfresh() {
    state.invocations.clear();
    phaseBegan = state.now;
    state.progressed();
  }

  private void admitClients() {
    if (ready.isEmpty() || !isRunning()) {
      return;
    }
    if (phase == PhaseState.SEQUENCE) {
      // The last call may have left a request on its way.
      if (!drained()) {
        return;
      }
      state.decide(new Decision.Drained());
      beginAfresh();
    }
    for (Event.ClientReady client : List.copyOf(ready)) {
      if (state.mayBegin(client.invoke())) {
        ready.remove(client);
        unbegun--;
        Invocation call =
            new Invocation(client.invoke(), recovery.connections(client.instance()), state);
        state.invocations.add(call);
        state.live.add(call);
        state.decide(new Decision.Admit(call.client));
        if (race != null) {
          race.admitted(call);
        }
      }
    }
  }

  private Invocation invocationOf(int client) {
    return state.live.stream().filter(call -> call.client == client).findAny().orElseThrow();
  }

  private void decide() {
    if (!isRunning() || (race != null && race.awaitsClient())) {
      return;
    }
    try {
      if (!skipLease()) {
        return;
      }
      parking.releaseHeld();
      Outcome hopeless = hangs.outcome(hangLimit, state.now - phaseBegan);
      if (hopeless != null && !state.live.isEmpty()) {
        gaveUp = true;
        end(hopeless);
      } else if (race != null && race.advance()) {
        phase = PhaseState.ENDING;
      }
    } catch (RunState.Unseen asked) {
      // The question is among the decisions, and its answer leads here again.
    }
  }

  /**
   * Skips a lease that nobody will give back. A request on its way may be taking the lock just now,
   * so new ones are kept back until it is answered. Says whether that wait is over.
   */
  private boolean skipLease() {
    if (maySkip && (state.frozen || leases.skippable().isPresent())) {
      state.frozen = true;
      if (!drained()) {
        return false;
      }
      if (state.isDrained()) {
        leases.skippable().ifPresent(leases::skip);
      }
      parking.thaw();
    }
    maySkip = false;
    return true;
  }

  private void end(Outcome ofLiveCalls) {
    phase = PhaseState.ENDING;
    List.copyOf(state.live).forEach(call -> parking.abandon(call, ofLiveCalls));
    parking.thaw();
  }

  private void endPhaseIfOver() {
    // A gated race also waits for its last move to come to rest.
    if (isRunning() && !state.gated && unbegun == 0 && state.live.isEmpty()) {
      phase = PhaseState.ENDING;
    }
    if (phase == PhaseState.ENDING && (gaveUp || drained())) {
      phase = PhaseState.NONE;
      state.decide(new Decision.Drained());
      state.decide(new Decision.Wake());
    }
  }

  /** Whether the requests on their way have come back, or have been waited for long enough. */
  private boolean drained() {
    if (!state.isDrained()) {
      drainBegan = drainBegan == null ? state.now : drainBegan;
      if (state.now - drainBegan <= DRAIN_MILLIS) {
        return false;
      }
      // A request may still land, at a time for which the history has no call.
      state.disturbed = true;
    }
    drainBegan = null;
    return true;
  }

  private boolean isRunning() {
    return phase == PhaseState.SEQUENCE || phase == PhaseState.RACE;
  }

  public boolean inPhase() {
    return phase != PhaseState.NONE;
  }

  /** Whether the run has ended early, on a call that hung or that would have waited a lease out. */
  public boolean gaveUp() {
    return gaveUp;
  }

  /** The moves of the latest phase, if that is a gated race. */
  public List<Move> moves() {
    return race == null ? List.of() : race.moves;
  }

  /** Whether the gate may itself have caused what the layer did. */
  public boolean disturbed() {
    return state.disturbed;
  }

  public long longestParkMillis() {
    return state.longestPark;
  }

  /** Whether the layer got its recovery twice over: on the clock, and then in real time. */
  public boolean skippedInVain() {
    return state.skippedInVain;
  }
}
