package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows a schedule: one move at a time, each only after the last has come to rest. */
final class GatedRace {
  /** A thread that is computing is given this many times the usual patience. */
  private static final int BUSY_FACTOR = 5;

  /** A child process may compute for long between requests, however short the patience has got. */
  private static final long BUSY_CHILD_MILLIS = 1000;

  /** How long a request that can block in the server is given to come back at once. */
  private static final long BLOCKED_MILLIS = 20;

  /** How long a request is given to come back, before its server is asked whether it waits. */
  private static final long ASK_MILLIS = 2;

  final List<Move> moves = new ArrayList<>();

  private final RunState state;
  private final Parking parking;
  private final Leases leases;
  private final List<Invoke> invokes;
  private final Deque<Integer> schedule;
  private final Map<Integer, Invocation> started = new HashMap<>();
  private int lastClient = -1;

  /** The invocation whose first move is being made. */
  private @Nullable Invoke starting;

  /** Whether the last move has yet to come to rest. */
  private boolean moving;

  private long movedAt;

  GatedRace(RunState state, Parking parking, Leases leases, Step.Race race) {
    this.state = state;
    this.parking = parking;
    this.leases = leases;
    this.invokes = race.invokes();
    this.schedule = new ArrayDeque<>(race.schedule());
  }

  /** Whether it waits for a client to get ready, which may have to open a new instance first. */
  boolean awaitsClient() {
    return starting != null && !started.containsKey(starting.id());
  }

  void admitted(Invocation call) {
    started.put(call.invoke.id(), call);
    // Parking a request only to release it at once would cost two changes of thread.
    call.chosen = movesByRequest(call.invoke);
    movedAt = state.now;
    // The time that it took to open a new instance for it is no hang of any call.
    state.idleSince = state.now;
  }

  /** Makes the moves that can be made now, and says whether the race is over. */
  boolean advance() {
    // It waits for every client, since one that lets go of a lock sets another running.
    while (!awaitsClient() && (!moving || state.invocations.stream().allMatch(this::atRest))) {
      moving = false;
      if (starting != null) {
        sendFirstRequest(Objects.requireNonNull(started.get(starting.id())));
        starting = null;
        continue;
      }
      List<Invoke> choices = choices();
      if (choices.isEmpty()) {
        return started.size() == invokes.size() && state.live.isEmpty();
      }
      move(choices);
    }
    return false;
  }

  /** Unless a call is split, its first move is its start together with its first request. */
  private void sendFirstRequest(Invocation call) {
    call.chosen = false;
    CallExchange first = call.parked.peek();
    boolean due = !call.invoke.split() && !(movesByRequest(call.invoke) && call.requests > 0);
    if (due && first != null && !leases.bars(first)) {
      release(first);
    }
  }

  private void release(CallExchange request) {
    parking.release(request);
    moving = true;
    movedAt = state.now;
  }

  /** Each client's current invocation, if it can move. */
  private List<Invoke> choices() {
    Map<Integer, Invoke> current = new TreeMap<>();
    for (Invoke invoke : invokes) {
      if (!hasBegunAnd(invoke, call -> call.done)) {
        current.putIfAbsent(invoke.client(), invoke);
      }
    }
    return current.values().stream().filter(this::canMove).toList();
  }

  private boolean canMove(Invoke invoke) {
    Invocation call = started.get(invoke.id());
    return call == null
        ? state.mayBegin(invoke) && !wouldOpenBesideLocks(invoke)
        : !call.parked.isEmpty() && !leases.bars(call.parked.element());
  }

  /** An instance that opens may set its store up, and wait for a lock while nobody can move. */
  private boolean wouldOpenBesideLocks(Invoke invoke) {
    return state.live.stream().anyMatch(Invocation::mayHoldLocks)
        && state.invocations.stream()
            .anyMatch(call -> call.client == invoke.client() && call.connections.crashed);
  }

  private void move(List<Invoke> choices) {
    Invoke natural =
        first(choices, i -> i.client() == lastClient && !hasBegunAnd(i, c -> c.repeats.yields));
    Invoke chosen = first(choices, invoke -> hasBegunAnd(invoke, leases::isUrgent));
    while (chosen == null && !schedule.isEmpty()) {
      int id = schedule.remove();
      chosen = first(choices, invoke -> invoke.id() == id);
    }
    chosen = chosen != null ? chosen : natural;
    if (chosen == null) {
      // Going round in turn lets the holder of a lock move, however many others spin.
      Invoke next = first(choices, invoke -> invoke.client() > lastClient);
      chosen = Objects.requireNonNullElse(next, choices.get(0));
    }
    Invocation call = started.get(chosen.id());
    CallExchange next = call == null ? null : call.parked.element();
    Exchange request = next != null && movesByRequest(chosen) ? next.exchange : null;
    List<Integer> ids = choices.stream().map(Invoke::id).toList();
    moves.add(new Move(chosen.id(), ids, natural == null ? null : natural.id(), request));
    lastClient = chosen.client();
    if (next == null) {
      starting = chosen;
      moving = true;
      state.decide(new Decision.Start(chosen));
    } else {
      release(next);
    }
  }

  /** Not a stream, since a long schedule asks this for each entry that it skips. */
  private static @Nullable Invoke first(List<Invoke> choices, Predicate<Invoke> wanted) {
    for (Invoke choice : choices) {
      if (wanted.test(choice)) {
        return choice;
      }
    }
    return null;
  }

  private boolean hasBegunAnd(Invoke invoke, Predicate<Invocation> condition) {
    Invocation call = started.get(invoke.id());
    return call != null && condition.test(call);
  }

  /** Code that runs between requests may touch what the clients of one instance share. */
  private boolean movesByRequest(Invoke invoke) {
    return !invoke.split() && !state.conditions.shared();
  }

  private boolean atRest(Invocation call) {
    boolean betweenRequests = call.travelling == 0;
    if (call.isStill() || call.passedOver || (betweenRequests && call.waitsForLock)) {
      return true;
    }
    long waited = state.now - movedAt;
    if (waited >= ASK_MILLIS && state.waitsInServer(call)) {
      return true;
    }
    long patience = state.habits.patienceMillis(state.conditions.shared());
    long busyLimit =
        Math.max(patience * BUSY_FACTOR, state.conditions.child() ? BUSY_CHILD_MILLIS : 0);
    if (waited > BLOCKED_MILLIS
        && (state.blocks(call) != Exchange.Block.NEVER
            || (betweenRequests && state.live.stream().anyMatch(leases::isUrgent)))) {
      call.passedOver = true;
    } else if (waited > busyLimit
        || (waited > patience && !(betweenRequests && state.isComputing(call.client)))) {
      call.passedOver = true;
      state.habits.silences++;
    }
    return call.passedOver;
  }
}
