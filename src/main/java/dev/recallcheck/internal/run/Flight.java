package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An invocation in progress. The dispatcher's lock guards all of it. */
final class Flight {
  final Step.Invoke invoke;
  final Instance instance;
  final Deque<Ticket> parked = new ArrayDeque<>();

  /** The keys that were free when the gate let its held request go, and so are likely its own. */
  final Set<String> foundFree = new HashSet<>();

  Spin spin = new Spin();
  Trail trail = new Trail();

  @Nullable Thread thread;
  @Nullable Future<?> task;

  /** The call that is running, with an outcome that is still to be filled in. */
  @Nullable Call current;

  int requests;

  /** How many of its requests have been let go and have not come back. */
  int travelling;

  boolean done;

  /** Whether its fault has fallen. */
  boolean struck;

  /** Whether its last request met a fault or an error, so that it may be pausing to try again. */
  boolean unanswered;

  /** Whether the director waits for it to end, rather than for a later one. */
  boolean awaited = true;

  /** Whether the gate has given up waiting for its next request. */
  boolean stalled;

  /** Whether its next request is chosen to go already, and so need not wait to be let go. */
  boolean cleared;

  /** Whether it should move first, before a lease that it may hold runs out. */
  boolean pressed;

  /** Whether its clock has jumped over a lease, and it has got no further since. */
  boolean skippedOver;

  /** One request of a flight. */
  static final class Ticket {
    final Exchange exchange;
    Flight flight;
    long parkedAt;
    boolean held;

    /** The store's time when it was let go. */
    long sentAt;

    /** Whether a fault fell on it. */
    boolean struck;

    /** How its call waits if it meets a lease, for a request that the gate holds back from one. */
    SlowWaits.@Nullable Wait slowWait;

    /** Its own, so that letting one request go wakes no other. */
    final Semaphore released = new Semaphore(0);

    Ticket(Exchange exchange, Flight flight) {
      this.exchange = exchange;
      this.flight = flight;
    }

    String leaseKey() {
      return exchange.keys().get(Objects.requireNonNull(slowWait).keyIndex());
    }

    long parkedMillis() {
      return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - parkedAt);
    }
  }

  Flight(Step.Invoke invoke, Instance instance) {
    this.invoke = invoke;
    this.instance = instance;
  }

  /** The fault that falls on this request if it goes next. A refusal waits for one that fits. */
  @Nullable Fault faultFor(Exchange exchange) {
    Step.Strike strike = invoke.strike();
    if (strike == null || struck || done || requests + 1 < strike.request()) {
      return null;
    }
    return strike.fault() != Fault.REFUSE || exchange.refusable() ? strike.fault() : null;
  }

  /** Whether it has ended, and so have its requests. */
  boolean isOver() {
    return done && travelling == 0;
  }

  /** Whether only the gate keeps it from going on. */
  boolean waitsAtGate() {
    return !parked.isEmpty() && travelling == 0;
  }
}
