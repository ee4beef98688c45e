package dev.recallcheck.internal.run;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Traffic;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.Flight.Ticket;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where the layer's threads, the gate's threads and the director meet: it ties each request to the
 * call that made it, parks it in a gated race, lets faults fall, and records what happened. Its
 * monitor guards every flight, and is notified when one comes to rest.
 */
final class Dispatcher {
  /** A call that ends while its request has been parked this long has timed out because of us. */
  private static final long GAVE_UP_MILLIS = 100;

  private final Time time;
  private final List<Call> calls = new ArrayList<>();
  private final List<Request> requests = new ArrayList<>();
  private final Set<Fault> fired = EnumSet.noneOf(Fault.class);
  private final List<Flight> flights = new ArrayList<>();
  private final IdentityHashMap<Exchange, Ticket> tickets = new IdentityHashMap<>();
  private final List<Ticket> sent = new ArrayList<>();
  private Function<Ticket, SlowWaits.@Nullable Wait> slowWaits = ticket -> null;
  private @Nullable Trail commonTrail;
  private int phaseBegan;
  private boolean parking;
  private boolean frozen;
  private boolean tripped;
  private @Nullable SetupException spoiled;
  private long longestPark;
  private long progress = System.nanoTime();

  Dispatcher(Time time) {
    this.time = time;
  }

  Traffic lane(Instance instance, Consumer<Exchange> watcher) {
    return new Lane(this, instance, watcher);
  }

  Traffic.Fate admit(Instance instance, Exchange exchange) throws InterruptedException {
    Ticket ticket;
    synchronized (this) {
      ticket = issue(instance, exchange);
      if (ticket == null || !ticket.held) {
        return fate(instance, ticket);
      }
    }
    awaitRelease(ticket);
    return fate(instance, ticket);
  }

  /** Null for a request outside any call. */
  private @Nullable Ticket issue(Instance instance, Exchange exchange) throws InterruptedException {
    while (frozen) {
      wait();
    }
    Flight sender = sender(instance);
    instance.sends(exchange, sender != null);
    if (sender == null) {
      return null;
    }
    for (Ticket old : sender.parked) {
      tripped |=
          old.parkedMillis() > GAVE_UP_MILLIS && old.exchange.payload().equals(exchange.payload());
    }
    Ticket ticket = new Ticket(exchange, sender);
    tickets.put(exchange, ticket);
    sender.travelling++;
    ticket.slowWait = slowWaits.apply(ticket);
    if ((parking && !sender.cleared) || ticket.slowWait != null) {
      park(ticket);
    }
    sender.cleared = false;
    return ticket;
  }

  private synchronized Traffic.Fate fate(Instance instance, @Nullable Ticket ticket) {
    if (instance.crashed()) {
      return Traffic.Fate.DROP_REQUEST;
    }
    return ticket == null ? Traffic.Fate.FORWARD : forward(ticket);
  }

  /** On a shared instance this is a guess, which is right whenever one call runs at a time. */
  private @Nullable Flight sender(Instance instance) {
    List<Flight> running = new ArrayList<>(flights);
    running.removeIf(flight -> flight.done || !flight.instance.equals(instance));
    if (running.size() <= 1) {
      return running.isEmpty() ? null : running.get(0);
    }
    return Collections.min(
        running,
        Comparator.comparing((Flight f) -> !f.parked.isEmpty())
            .thenComparing(f -> parking && Blocking.waitsForAnother(f, flights))
            .thenComparing(f -> f.stalled));
  }

  private Traffic.Fate forward(Ticket ticket) {
    Flight flight = ticket.flight;
    Step.Strike strike = flight.invoke.strike();
    Fault fault = flight.faultFor(ticket.exchange);
    Moment now = time.now();
    flight.requests++;
    ticket.struck = fault != null;
    flight.struck |= ticket.struck;
    ticket.sentAt = now.clock() + now.drift();
    sent.add(ticket);
    requests.add(
        new Request(
            now.order(), flight.invoke.id(), flight.invoke.client(), ticket.exchange, fault));
    if (fault == null) {
      return Traffic.Fate.FORWARD;
    }
    fired.add(fault);
    flight.instance.struck(fault);
    if (fault == Fault.CRASH) {
      flights.stream()
          .filter(other -> other.instance.crashed())
          .forEach(other -> abandon(other, new Outcome.Unknown("the client crashed")));
    }
    boolean orderly = strike != null && strike.orderly();
    return switch (fault) {
      case REFUSE -> Traffic.Fate.REFUSE;
      case DROP_REPLY -> orderly ? Traffic.Fate.CLOSE_REPLY : Traffic.Fate.DROP_REPLY;
      case DROP_REQUEST -> orderly ? Traffic.Fate.CLOSE_REQUEST : Traffic.Fate.DROP_REQUEST;
      default -> Traffic.Fate.DROP_REQUEST;
    };
  }

  void replied(Exchange exchange) throws InterruptedException {
    Ticket ticket;
    synchronized (this) {
      ticket = tickets.get(exchange);
      if (ticket == null) {
        return;
      }
      ticket.slowWait = null;
      if (!ticket.struck && !exchange.failed()) {
        ticket.flight.trail.add(exchange);
      }
      if (!parking || !ticket.flight.invoke.split() || ticket.flight.done) {
        return;
      }
      park(ticket);
    }
    awaitRelease(ticket);
  }

  private void park(Ticket ticket) {
    ticket.held = true;
    ticket.parkedAt = System.nanoTime();
    ticket.flight.travelling--;
    ticket.flight.stalled = false;
    ticket.flight.parked.add(ticket);
    notifyAll();
  }

  private void awaitRelease(Ticket ticket) throws InterruptedException {
    try {
      ticket.released.acquire();
    } catch (InterruptedException e) {
      synchronized (this) {
        if (ticket.held) {
          release(ticket);
        }
      }
      throw e;
    }
  }

  synchronized void release(Ticket ticket) {
    ticket.held = false;
    ticket.flight.parked.remove(ticket);
    ticket.flight.travelling++;
    longestPark = Math.max(longestPark, ticket.parkedMillis());
    ticket.released.release();
  }

  synchronized void ended(Exchange exchange) {
    Ticket ticket = tickets.remove(exchange);
    if (ticket == null) {
      return;
    }
    Flight flight = ticket.flight;
    flight.travelling--;
    flight.unanswered = ticket.struck || exchange.failed();
    if (ticket.struck || flight.spin.note(exchange)) {
      progressed();
      flight.skippedOver &= exchange.declined();
    }
    if (frozen
        || flight.done
        || flight.waitsAtGate()
        || flight.spin.yields()
        || (!parking && flights.stream().anyMatch(other -> !other.parked.isEmpty()))) {
      notifyAll();
    }
  }

  /**
   * Begins a phase.
   *
   * @param guessed whether it is only a guess which flight sends a request
   * @param held says of each request whether it has to be held back from a lease
   */
  synchronized void beginPhase(
      boolean gated, boolean guessed, Function<Ticket, SlowWaits.@Nullable Wait> held) {
    parking = gated;
    commonTrail = guessed ? new Trail() : null;
    slowWaits = held;
    phaseBegan = calls.size();
    progressed();
  }

  /** By now the gate has drained, so a call with an unknown outcome has landed or never will. */
  synchronized void endPhase() {
    Moment drained = time.now();
    for (int i = phaseBegan; i < calls.size(); i++) {
      Call call = calls.get(i);
      if (call.outcome() instanceof Outcome.Unknown) {
        calls.set(i, call.ending(call.outcome(), drained));
      }
    }
    parking = false;
    flights.clear();
  }

  synchronized void board(Flight flight) {
    flights.add(flight);
  }

  /** Records the start of a call, unless its flight has been abandoned. */
  synchronized boolean begin(Flight flight, Operation operation) {
    Moment now = time.now();
    Step.Invoke invoke = flight.invoke;
    flight.thread = Thread.currentThread();
    flight.current =
        new Call(
            invoke.id(),
            invoke.client(),
            flight.instance.number(),
            operation,
            new Outcome.Hung(),
            now,
            now);
    flight.spin = new Spin();
    flight.trail = commonTrail == null ? new Trail() : commonTrail;
    flight.foundFree.clear();
    return !flight.done;
  }

  synchronized void end(Flight flight, Outcome outcome) {
    if (!flight.done && flight.current != null) {
      // A call may give up on a lock once its clock says that it has waited for long.
      Outcome fair =
          flight.skippedOver && outcome instanceof Outcome.Threw threw
              ? new Outcome.Unknown(threw.message())
              : outcome;
      calls.add(flight.current.ending(fair, time.now()));
      tripped |= outcome instanceof Outcome.Threw && !flight.parked.isEmpty();
    }
    flight.current = null;
    flight.skippedOver = false;
    progressed();
  }

  synchronized void land(Flight flight) {
    flight.done = true;
    for (Ticket ticket : List.copyOf(flight.parked)) {
      Flight owner = sender(flight.instance);
      if (owner != null && !flight.instance.crashed()) {
        flight.parked.remove(ticket);
        ticket.flight = owner;
        owner.parked.add(ticket);
      } else {
        tripped |= !flight.instance.crashed() && ticket.parkedMillis() > GAVE_UP_MILLIS;
        release(ticket);
      }
    }
    // In a gated race the director would only go on to wait for the flight's last request.
    if (flight.awaited && (!parking || flight.isOver())) {
      notifyAll();
    }
  }

  /** Ends a flight without waiting for its thread. */
  synchronized void abandon(Flight flight, Outcome outcome) {
    if (!flight.done) {
      end(flight, outcome);
      land(flight);
      if (flight.task != null) {
        flight.task.cancel(true);
      }
    }
  }

  synchronized boolean anyFired() {
    return !fired.isEmpty();
  }

  /** While frozen, no new request reaches the server. */
  synchronized void freeze(boolean on) {
    frozen = on;
    notifyAll();
  }

  synchronized void fired(Fault fault) {
    fired.add(fault);
  }

  synchronized List<Flight> flights() {
    return flights;
  }

  /** The requests that have been let go and have not come back. */
  synchronized List<Ticket> travelling() {
    return tickets.values().stream().filter(ticket -> !ticket.held).toList();
  }

  /** How long the server may keep the flight waiting, for a request that may be its own. */
  synchronized Exchange.Block blocks(Flight flight) {
    return travelling().stream()
        .filter(ticket -> ticket.flight.trail.equals(flight.trail))
        .map(ticket -> ticket.exchange.blocks())
        .max(Comparator.naturalOrder())
        .orElse(Exchange.Block.NEVER);
  }

  /** All requests of the run's calls that have been let go. */
  synchronized List<Ticket> sent() {
    return sent;
  }

  synchronized void progressed() {
    progress = System.nanoTime();
  }

  /** {@link System#nanoTime} when anybody last did something new. */
  synchronized long progress() {
    return progress;
  }

  synchronized long idleMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - progress);
  }

  /** Notes that the gate may itself have caused what the layer does next. */
  synchronized void trip() {
    tripped = true;
  }

  /** Notes a limit of ours that was met. The layer is not to blame for what follows from it. */
  synchronized void spoil(SetupException limit) {
    spoiled = spoiled == null ? limit : spoiled;
  }

  synchronized Recording recording() {
    if (spoiled != null) {
      throw spoiled;
    }
    return new Recording(
        List.copyOf(calls), List.copyOf(requests), Set.copyOf(fired), tripped, longestPark);
  }

  /**
   * What has been recorded so far.
   *
   * @param tripped whether the gate may have caused what was seen, so that the run is made again
   */
  record Recording(
      List<Call> calls,
      List<Request> requests,
      Set<Fault> fired,
      boolean tripped,
      long longestParkMillis) {}
}
