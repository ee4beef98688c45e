package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Plays a gated race: one move at a time, each only after the last has come to rest. */
final class Scheduler {
  /** A thread that is computing is given this many times the usual patience. */
  private static final int BUSY_FACTOR = 5;

  private static final long BUSY_CHILD_MILLIS = 1000;

  /** How long a request that can block in the server is given to come back at once. */
  private static final long BLOCKED_MILLIS = 20;

  private final Setup setup;
  private final Dispatcher dispatcher;
  private final Director director;
  private final Leases leases;
  private final List<Invoke> invokes;
  private final Deque<Integer> schedule;
  private final Map<Integer, Flight> started = new LinkedHashMap<>();
  private final List<Move> moves = new ArrayList<>();
  private @Nullable Invoke last;

  Scheduler(Setup setup, Dispatcher dispatcher, Director director, Leases leases, Step.Race race) {
    this.setup = setup;
    this.dispatcher = dispatcher;
    this.director = director;
    this.leases = leases;
    this.invokes = race.invokes();
    this.schedule = new ArrayDeque<>(race.schedule());
  }

  List<Move> run() throws OpenFailed {
    while (true) {
      Invoke next;
      synchronized (dispatcher) {
        if (director.hung() || finished()) {
          return moves;
        }
        List<Invoke> choices = choices();
        next = choices.isEmpty() ? null : choose(choices);
      }
      if (next == null) {
        director.await(() -> finished() || !choices().isEmpty());
      } else {
        move(next);
      }
    }
  }

  private boolean finished() {
    return started.size() == invokes.size() && invokes.stream().allMatch(this::done);
  }

  private boolean done(Invoke invoke) {
    Flight flight = started.get(invoke.id());
    return flight != null && flight.done;
  }

  /** Each client's current invocation, if it can move. */
  private List<Invoke> choices() {
    Map<Integer, Invoke> current = new TreeMap<>();
    for (Invoke invoke : invokes) {
      if (!done(invoke)) {
        current.putIfAbsent(invoke.client(), invoke);
      }
    }
    List<Invoke> choices = new ArrayList<>(current.values());
    choices.removeIf(invoke -> !canMove(invoke));
    return choices;
  }

  private boolean canMove(Invoke invoke) {
    Flight flight = started.get(invoke.id());
    if (flight != null) {
      return !flight.parked.isEmpty() && !leases.bars(flight.parked.element());
    }
    return setup.contract().concurrentCalls()
        || started.values().stream()
            .noneMatch(f -> !f.done && scope(f.invoke).equals(scope(invoke)));
  }

  private Caller scope(Invoke invoke) {
    return setup.contract().scope(invoke.operation().caller());
  }

  private Invoke choose(List<Invoke> choices) {
    int client = last == null ? -1 : last.client();
    Invoke natural = first(choices, invoke -> invoke.client() == client && !yields(invoke));
    Invoke chosen = first(choices, this::pressed);
    while (chosen == null && !schedule.isEmpty()) {
      int id = schedule.remove();
      chosen = first(choices, invoke -> invoke.id() == id);
    }
    chosen = chosen != null ? chosen : natural;
    if (chosen == null) {
      // Going round in turn lets the holder of a lock move, however many others spin.
      chosen = Objects.requireNonNullElse(first(choices, i -> i.client() > client), choices.get(0));
    }
    Flight flight = started.get(chosen.id());
    moves.add(
        new Move(
            chosen.id(),
            choices.stream().map(Invoke::id).toList(),
            natural == null ? null : natural.id(),
            flight != null && movesByRequest(chosen) ? flight.parked.element().exchange : null));
    last = chosen;
    return chosen;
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

  /** Code that runs between requests may touch what the clients of one instance share. */
  private boolean movesByRequest(Invoke invoke) {
    return !invoke.split() && setup.subject().topology() == Subject.Topology.REPLICAS;
  }

  private boolean pressed(Invoke invoke) {
    Flight flight = started.get(invoke.id());
    return flight != null && leases.presses(flight);
  }

  private boolean yields(Invoke invoke) {
    Flight flight = started.get(invoke.id());
    return flight != null && flight.spin.yields();
  }

  private void move(Invoke invoke) throws OpenFailed {
    Flight flight = started.get(invoke.id());
    if (flight == null) {
      // Parking a request only to let it go at once would cost two changes of thread.
      boolean cleared = movesByRequest(invoke);
      flight = director.start(invoke, cleared);
      started.put(invoke.id(), flight);
      settle();
      synchronized (dispatcher) {
        flight.cleared = false;
        // Its first request has gone, unless that was held back from a lease.
        if ((cleared && (flight.requests > 0 || flight.parked.isEmpty())) || invoke.split()) {
          return;
        }
      }
    }
    synchronized (dispatcher) {
      Flight.Ticket ticket = flight.parked.peek();
      if (ticket != null) {
        leases.release(ticket);
      }
    }
    settle();
  }

  /** Waits for every flight, since one that lets go of a lock sets another running. */
  private void settle() {
    long began = System.nanoTime();
    director.await(
        () -> {
          long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
          for (Flight flight : started.values()) {
            if (!atRest(flight, waited)) {
              return false;
            }
          }
          return true;
        });
  }

  private boolean atRest(Flight flight, long waitedMillis) {
    if (flight.isOver() || flight.waitsAtGate() || flight.stalled) {
      return true;
    }
    if (flight.travelling == 0 && Blocking.waitsForAnother(flight, dispatcher.flights())) {
      return true;
    }
    if (waitedMillis > BLOCKED_MILLIS
        && (dispatcher.blocks(flight) != Exchange.Block.NEVER
            || (flight.travelling == 0 && started.values().stream().anyMatch(leases::presses)))) {
      flight.stalled = true;
    }
    long patience = setup.patience().millis();
    if (!flight.stalled
        && waitedMillis > patience
        && (waitedMillis > busyLimit(patience) || !Blocking.isBusy(flight))) {
      flight.stalled = true;
      setup.patience().ranOut();
    }
    return flight.stalled;
  }

  /** A child process may compute for long between requests, however short the patience has got. */
  private long busyLimit(long patience) {
    return Math.max(patience * BUSY_FACTOR, setup.traits().child() ? BUSY_CHILD_MILLIS : 0);
  }
}
