package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.Exhaustion;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Runs one phase to its end: starts its flights, waits for them, and gives up on those that hang.
 */
final class Director {
  private static final long DRAIN_MILLIS = 5000;

  /** After this long with nothing new, a request is no longer held back from a lease. */
  private static final long HOLD_MILLIS = 2000;

  /** A call that keeps sending new requests still hangs after this many hang limits. */
  private static final int LIMITS_PER_PHASE = 12;

  private final Setup setup;
  private final Dispatcher dispatcher;
  private final Clients clients;
  private final Pilot pilot;
  private final Leases leases;
  private final Stalls stalls;
  private long phaseBegan;
  private boolean gated;
  private volatile boolean hung;

  Director(Setup setup, Time time, Dispatcher dispatcher, Clients clients, Pilot pilot) {
    this.setup = setup;
    this.leases = new Leases(setup, time, dispatcher);
    this.stalls = new Stalls(setup, time, dispatcher, leases);
    this.dispatcher = dispatcher;
    this.clients = clients;
    this.pilot = pilot;
  }

  /** Whether the run has ended early, on a call that hung or that would have waited a lease out. */
  boolean hung() {
    return hung;
  }

  /** One thread makes all the calls, since handing each over would cost more than most calls do. */
  void runInTurn(List<Step.Invoke> invokes) throws OpenFailed {
    List<Flight> queue = new ArrayList<>();
    for (Step.Invoke invoke : invokes) {
      queue.add(new Flight(invoke, clients.of(invoke.client())));
    }
    Flight last = queue.get(queue.size() - 1);
    begin(false, false, invokes);
    try {
      synchronized (dispatcher) {
        Future<?> task = startThread(queue, () -> queue.forEach(this::flyAlone));
        for (Flight flight : queue) {
          flight.task = task;
          flight.awaited = flight.equals(last);
        }
      }
      await(() -> last.done);
    } finally {
      synchronized (dispatcher) {
        for (Flight flight : queue) {
          flight.done |= !dispatcher.flights().contains(flight);
        }
        end();
      }
    }
  }

  private void flyAlone(Flight flight) {
    synchronized (dispatcher) {
      // The last call may have left its thread interrupted, or a request on its way.
      Thread.interrupted();
      drain();
      if (flight.done || hung) {
        return;
      }
      dispatcher.endPhase();
      begin(false, false, List.of(flight.invoke));
      dispatcher.board(flight);
    }
    pilot.fly(flight);
  }

  List<Move> runGated(Step.Race race) throws OpenFailed {
    begin(true, false, race.invokes());
    try {
      return new Scheduler(setup, dispatcher, this, leases, race).run();
    } finally {
      end();
    }
  }

  void runFree(Step.Race race) throws OpenFailed {
    Map<Integer, List<Flight>> byClient = new TreeMap<>();
    for (Step.Invoke invoke : race.invokes()) {
      Flight flight = new Flight(invoke.withStrike(null), clients.of(invoke.client()));
      byClient.computeIfAbsent(invoke.client(), client -> new ArrayList<>()).add(flight);
    }
    begin(false, setup.subject().topology() == Subject.Topology.SHARED, List.of());
    Phaser ready = new Phaser(byClient.size());
    Map<Caller, Object> turns = new ConcurrentHashMap<>();
    List<Future<?>> tasks = new ArrayList<>();
    try {
      for (List<Flight> own : byClient.values()) {
        tasks.add(
            startThread(
                own,
                () -> {
                  ready.arriveAndAwaitAdvance();
                  own.forEach(flight -> flyFreely(flight, turns));
                }));
      }
      await(() -> byClient.values().stream().flatMap(List::stream).allMatch(flight -> flight.done));
    } finally {
      synchronized (dispatcher) {
        byClient
            .values()
            .forEach(
                own ->
                    own.stream()
                        .filter(flight -> flight.current == null)
                        .forEach(dispatcher::land));
      }
      if (hung) {
        tasks.forEach(task -> task.cancel(true));
      }
      end();
    }
  }

  private void flyFreely(Flight flight, Map<Caller, Object> turns) {
    Caller scope = setup.contract().scope(flight.invoke.operation().caller());
    Object turn =
        setup.contract().concurrentCalls()
            ? new Object()
            : turns.computeIfAbsent(scope, key -> new Object());
    synchronized (turn) {
      dispatcher.board(flight);
      pilot.fly(flight);
    }
  }

  /** If {@code cleared}, its first request is not parked. */
  Flight start(Step.Invoke invoke, boolean cleared) throws OpenFailed {
    Flight flight = new Flight(invoke, clients.of(invoke.client()));
    synchronized (dispatcher) {
      flight.cleared = cleared;
      dispatcher.board(flight);
      flight.task = startThread(List.of(flight), () -> pilot.fly(flight));
    }
    return flight;
  }

  /** Nobody reads a task's result, so what it throws would leave its flights open for ever. */
  private Future<?> startThread(List<Flight> own, Runnable task) {
    return Threads.start(
        () -> {
          try {
            task.run();
          } catch (Throwable thrown) {
            synchronized (dispatcher) {
              // A thread whose flights were abandoned has been interrupted, and may well throw.
              if (own.stream().anyMatch(flight -> !flight.done)) {
                dispatcher.spoil(
                    Exhaustion.behind(thrown)
                        .orElse(
                            new SetupException("RecallCheck itself failed: " + thrown, thrown)));
                own.forEach(dispatcher::land);
              }
            }
          }
        });
  }

  /**
   * Waits until the condition, which is tested under the dispatcher's lock, holds or the phase
   * hangs.
   */
  void await(BooleanSupplier condition) {
    while (!hung) {
      synchronized (dispatcher) {
        passLeases();
        long limit = setup.hangLimit().toMillis();
        boolean overdue =
            dispatcher.idleMillis() > limit
                || TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - phaseBegan)
                    > LIMITS_PER_PHASE * limit;
        if (stalls.endRun(overdue)) {
          stop(new Outcome.Unknown("it waited for a lease"));
        } else if (overdue) {
          stop(new Outcome.Hung());
        }
        if (condition.getAsBoolean()) {
          return;
        }
        pause();
      }
    }
  }

  private void stop(Outcome outcome) {
    hung = !leases.live().isEmpty();
    abandonAll(outcome);
  }

  /** Skips a lease that nobody will give back, and lets go the requests that were held for one. */
  private void passLeases() {
    if (leases.skippable().isPresent()) {
      dispatcher.freeze(true);
      try {
        // A request on its way may have taken the lock just now, so look again once it is answered.
        if (drain()) {
          leases.skippable().ifPresent(leases::skip);
        }
      } finally {
        dispatcher.freeze(false);
      }
    }
    boolean tooLong = dispatcher.idleMillis() > HOLD_MILLIS;
    for (Flight flight : leases.live()) {
      for (Flight.Ticket ticket : List.copyOf(flight.parked)) {
        ticket.slowWait = tooLong ? null : ticket.slowWait;
        if (!gated) {
          leases.release(ticket);
        }
      }
    }
  }

  /**
   * Waits for the requests that have been let go, and says whether all came back. One that blocks
   * in the server has already arrived there.
   */
  private boolean drain() {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(DRAIN_MILLIS);
    while (dispatcher.travelling().stream()
        .anyMatch(ticket -> ticket.exchange.blocks() == Exchange.Block.NEVER)) {
      if (hung) {
        return false;
      }
      if (System.nanoTime() - deadline > 0) {
        // The request may still land, at a time for which the history has no call.
        dispatcher.trip();
        return false;
      }
      pause();
    }
    return true;
  }

  private void pause() {
    try {
      // Brief in a gated race, because a thread that blocks on a lock tells nobody.
      TimeUnit.MILLISECONDS.timedWait(dispatcher, gated ? 2 : 50);
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    }
  }

  private void begin(boolean parking, boolean guessed, List<Step.Invoke> invokes) {
    gated = parking;
    phaseBegan = System.nanoTime();
    boolean striking = invokes.stream().anyMatch(invoke -> invoke.strike() != null);
    dispatcher.beginPhase(gated, guessed, ticket -> leases.slowWait(ticket, striking));
  }

  private void end() {
    synchronized (dispatcher) {
      abandonAll(new Outcome.Unknown("the run ended"));
      drain();
      dispatcher.endPhase();
    }
  }

  private void abandonAll(Outcome outcome) {
    dispatcher.flights().forEach(flight -> dispatcher.abandon(flight, outcome));
  }
}
