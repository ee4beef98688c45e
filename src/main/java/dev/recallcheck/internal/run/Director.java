package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.Exhaustion;
import dev.recallcheck.internal.SetupException;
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

  /** A call that keeps sending new requests still hangs after this many hang limits. */
  private static final int LIMITS_PER_PHASE = 12;

  private final Rig rig;
  private final Time time;
  private final Dispatcher dispatcher;
  private final Clients clients;
  private final Pilot pilot;
  private long phaseBegan;
  private boolean gated;
  private boolean guessed;
  private volatile boolean hung;

  Director(Rig rig, Time time, Dispatcher dispatcher, Clients clients, Pilot pilot) {
    this.rig = rig;
    this.time = time;
    this.dispatcher = dispatcher;
    this.clients = clients;
    this.pilot = pilot;
  }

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
    begin(false, false);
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
      phaseBegan = System.nanoTime();
      dispatcher.endPhase();
      dispatcher.beginPhase(false);
      dispatcher.board(flight);
    }
    pilot.fly(flight);
  }

  List<Move> runGated(Step.Race race) throws OpenFailed {
    begin(true, false);
    try {
      return new Scheduler(rig, dispatcher, this, race).run();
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
    begin(false, true);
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
    Caller scope = rig.contract().scope(flight.invoke.operation().caller());
    Object turn =
        rig.contract().concurrentCalls()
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
        if (dispatcher.orphanedLock(guessed) != null) {
          skipToExpiry();
        }
        long limit = rig.hangLimit().toNanos();
        if (dispatcher.idleNanos() > limit
            || System.nanoTime() - phaseBegan > LIMITS_PER_PHASE * limit) {
          hung = dispatcher.flights().stream().anyMatch(flight -> !flight.done);
          abandonAll(new Outcome.Hung());
        }
        if (condition.getAsBoolean()) {
          return;
        }
        pause();
      }
    }
  }

  /** Nobody will release the lock, so the wait for its lease to end is skipped. */
  private void skipToExpiry() {
    dispatcher.freeze(true);
    try {
      // A request on its way may have taken the lock just now, so look again once all are answered.
      byte[] lock = drain() ? dispatcher.orphanedLock(guessed) : null;
      if (lock != null) {
        rig.server().timeToLive(lock).ifPresent(lease -> time.skip(lease.plusMillis(1)));
        dispatcher.flights().forEach(flight -> flight.spin.recount());
      }
    } finally {
      dispatcher.freeze(false);
    }
  }

  /** Waits for the requests that have been let go, and says whether all came back. */
  private boolean drain() {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(DRAIN_MILLIS);
    while (dispatcher.anyTravelling()) {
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

  private void begin(boolean parking, boolean freeRunning) {
    gated = parking;
    guessed = freeRunning && rig.subject().topology() == Subject.Topology.SHARED;
    phaseBegan = System.nanoTime();
    dispatcher.beginPhase(gated);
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
