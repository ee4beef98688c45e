package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.run.Flight.Ticket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells which calls of a run wait for a lease, and when time may skip to its end. It knows no way
 * of taking a lock: a lease is a key that will expire, and a call waits for it if it keeps asking
 * for the key while nobody does anything new, or if the gate holds its request. The caller holds
 * the dispatcher's lock.
 */
final class Leases {
  /** A compare-and-set fails only after another's write, so never this often in a row. */
  private static final int SURE = 2;

  /** What a live call must have left of each of its own leases after a skip. */
  private static final long SPARE_MILLIS = 10_000;

  /** Among threads on one instance a request's sender is a guess, so quiet must confirm it. */
  private static final long QUIET_MILLIS = 500;

  /** A holder is hurried once it has been parked this long, with a lease that ends this soon. */
  private static final long PARKED_MILLIS = 50;

  private static final long ENDING_MILLIS = 3000;

  /** The longest lease that is skipped without having been seen. */
  private static final long TRIAL_MILLIS = Duration.ofHours(1).toMillis();

  /** How far from the contract's time to live a stored one may seem. */
  private static final long TOLERANCE_MILLIS = 1500;

  private final Setup setup;
  private final Time time;
  private final Dispatcher dispatcher;
  private final Set<Flight> skippedFor = new HashSet<>();

  Leases(Setup setup, Time time, Dispatcher dispatcher) {
    this.setup = setup;
    this.time = time;
    this.dispatcher = dispatcher;
  }

  /** The milliseconds that the key has left; empty if it is missing or never expires. */
  OptionalLong left(String key) {
    return setup.server().timeToLive(bytes(key)).stream().mapToLong(Duration::toMillis).findAny();
  }

  boolean exists(String key) {
    return setup.server().has(bytes(key));
  }

  private static byte[] bytes(String key) {
    return key.getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Whether some request of the run could have given the key the contract's time to live. */
  boolean likeData(String key, long left) {
    Contract.Expiry expiry = setup.contract().expiry();
    if (expiry == null) {
      return false;
    }
    Moment now = time.now();
    long setAt = now.clock() + now.drift() + left - expiry.ttl().toMillis();
    long tolerance = TOLERANCE_MILLIS + expiry.slack().toMillis();
    return dispatcher.sent().stream()
        .anyMatch(
            sent ->
                Math.abs(sent.sentAt - setAt) < tolerance && sent.exchange.keys().contains(key));
  }

  /**
   * How a request's call would wait for a lease, if the gate is to hold it back from one. Only a
   * call's first request for the key is held, since a later one may come from its holder. Most
   * races have no fault, and there the calls still meet at the lock.
   *
   * @param striking whether a fault is aimed at some call of this phase
   */
  SlowWaits.@Nullable Wait slowWait(Ticket ticket, boolean striking) {
    SlowWaits.Wait wait = setup.patience().slowWaits().of(ticket.exchange);
    if (wait == null || !(wait.always() || striking || dispatcher.anyFired())) {
      return null;
    }
    List<String> keys = ticket.exchange.keys();
    return wait.keyIndex() < keys.size()
            && !ticket.flight.trail.keys().contains(keys.get(wait.keyIndex()))
            && ticket.flight.faultFor(ticket.exchange) == null
        ? wait
        : null;
  }

  /** Lets a parked request go, unless it is barred. */
  void release(Ticket ticket) {
    if (!bars(ticket)) {
      if (ticket.slowWait != null && !shared()) {
        ticket.flight.foundFree.add(ticket.leaseKey());
      }
      dispatcher.release(ticket);
    }
  }

  /** Whether a parked request has to stay so, since its call would sleep on meeting a lease. */
  boolean bars(Ticket ticket) {
    SlowWaits.Wait wait = ticket.slowWait;
    if (wait == null) {
      return false;
    }
    String key = ticket.leaseKey();
    if (shared() && live().stream().anyMatch(other -> other.trail.keys().contains(key))) {
      // The holder's next request may be queued behind this one, on the same connection.
      return false;
    }
    if (dispatcher.travelling().stream()
        .anyMatch(t -> t.slowWait != null && key.equals(t.leaseKey()))) {
      return true;
    }
    OptionalLong left = left(key);
    return left.isPresent() && (wait.likeData() || !likeData(key, left.getAsLong()));
  }

  /** How far time may skip, in order to end a lease that a fault has left with no live holder. */
  OptionalLong skippable() {
    List<Flight> live = live();
    if (!dispatcher.anyFired()
        || (shared() && live.size() > 1 && dispatcher.idleMillis() < QUIET_MILLIS)) {
      return OptionalLong.empty();
    }
    Set<String> awaited = new HashSet<>();
    for (Flight flight : live) {
      Set<String> own = awaited(flight);
      if (own.isEmpty() && !flight.parked.isEmpty() && !onlyRepeats(flight)) {
        return OptionalLong.empty();
      }
      awaited.addAll(own);
    }
    if (awaited.isEmpty()) {
      return trial(live);
    }
    return awaited.stream().flatMapToLong(key -> left(key).stream()).min().stream()
        .filter(by -> live.stream().noneMatch(flight -> mayHold(flight, by + SPARE_MILLIS)))
        .findAny();
  }

  /**
   * A lease may be out of sight: on a hash field, on a key that a script makes up, or in a value.
   * So when all calls keep asking in vain, time skips once, and they may show that it has helped.
   */
  private OptionalLong trial(List<Flight> live) {
    Contract.Expiry expiry = setup.contract().expiry();
    long by = Math.min(TRIAL_MILLIS, expiry == null ? TRIAL_MILLIS : expiry.ttl().toMillis() / 2);
    boolean harmless =
        dispatcher.idleMillis() > QUIET_MILLIS
            && live.stream().anyMatch(flight -> !skippedFor.contains(flight))
            && live.stream().allMatch(this::onlyRepeats)
            && live.stream()
                .flatMap(flight -> flight.trail.keys().stream())
                .flatMapToLong(key -> left(key).stream())
                .allMatch(left -> left > by + SPARE_MILLIS);
    return harmless ? OptionalLong.of(by) : OptionalLong.empty();
  }

  private Set<String> awaited(Flight flight) {
    Set<String> keys = new HashSet<>();
    flight.parked.stream().filter(this::bars).forEach(ticket -> keys.add(ticket.leaseKey()));
    if (onlyRepeats(flight)) {
      for (String key : flight.trail.recentKeys()) {
        OptionalLong left = left(key);
        if (left.isPresent()
            && refusals(flight, key, left.getAsLong()) >= SURE
            && !likeData(key, left.getAsLong())) {
          keys.add(key);
        }
      }
    }
    return keys;
  }

  private boolean onlyRepeats(Flight flight) {
    List<Trail.Answered> quiet = flight.trail.since(dispatcher.progress());
    return quiet.size() >= SURE && flight.parked.stream().allMatch(t -> repeats(t.exchange, quiet));
  }

  private static boolean repeats(Exchange next, List<Trail.Answered> past) {
    return past.stream()
        .map(Trail.Answered::exchange)
        .anyMatch(old -> old.shape().equals(next.shape()) && old.keys().equals(next.keys()));
  }

  /** How often the call has asked for the key in vain since anybody did something new. */
  long refusals(Flight flight, String key, long left) {
    return flight.trail.refusals(key, left, dispatcher.progress(), !shared() || live().size() == 1);
  }

  /** Every lease runs out with a skip, also one that a live call relies on. */
  private boolean mayHold(Flight flight, long within) {
    return flight.trail.keys().stream()
        .anyMatch(
            key ->
                left(key).stream()
                    .anyMatch(left -> left < within && refusals(flight, key, left) < SURE));
  }

  /** Whether the gate keeps a call parked while a lease that it may hold is about to end. */
  boolean presses(Flight flight) {
    Ticket next = flight.parked.peek();
    if (!flight.pressed && next != null && next.parkedMillis() > PARKED_MILLIS) {
      flight.pressed =
          !flight.spin.yields()
              && flight.trail.recentKeys().stream()
                  .anyMatch(
                      key ->
                          left(key).stream()
                              .anyMatch(left -> left < ENDING_MILLIS && !likeData(key, left)));
    }
    return flight.pressed && next != null && !flight.spin.yields();
  }

  /** Lets the time pass that every call would only have spent waiting. */
  void skip(long millis) {
    time.skip(Duration.ofMillis(millis + 1));
    for (Flight flight : live()) {
      skippedFor.add(flight);
      flight.skippedOver = setup.timing() == Timing.CLOCK;
      for (Ticket ticket : flight.parked) {
        if (ticket.slowWait != null && !ticket.slowWait.wakes()) {
          setup
              .obstacles()
              .note(
                  Obstacles.Topic.LEASES,
                  "whether a call that waits in silence for a lock wakes when its lease ends");
        }
      }
    }
    dispatcher.progressed();
  }

  List<Flight> live() {
    return dispatcher.flights().stream().filter(flight -> !flight.done).toList();
  }

  private boolean shared() {
    return setup.subject().topology() == Subject.Topology.SHARED;
  }
}
