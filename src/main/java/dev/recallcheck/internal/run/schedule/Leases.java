package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.schedule.LayerHabits.SlowWait;
import dev.recallcheck.internal.run.schedule.Replies.Answered;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which calls of a run wait for a lease, and when time may skip to its end. It knows no way
 * of taking a lock: a lease is a key that will expire, and a call waits for it if it keeps asking
 * for the key while nobody does anything new, or if the gate holds its request.
 */
record Leases(RunState state) {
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

  /** Whether some request of the run could have given the key the contract's time to live. */
  boolean likeData(String key, long left) {
    Contract.Expiry expiry = state.conditions.contract().expiry();
    if (expiry == null) {
      return false;
    }
    long setAt = state.serverTime() + left - expiry.ttl().toMillis();
    long tolerance = TOLERANCE_MILLIS + expiry.slack().toMillis();
    return state.sent.stream()
        .filter(sent -> Math.abs(sent.sentAt - setAt) < tolerance)
        .anyMatch(sent -> sent.exchange.keys().contains(key));
  }

  /**
   * How a request's call would wait for a lease, if the gate is to hold it back from one. Only a
   * call's first request for the key is held, since a later one may come from its holder. Most
   * races have no fault, and there the calls still meet at the lock.
   */
  @Nullable SlowWait slowWait(CallExchange request) {
    SlowWait wait = state.habits.slowWait(request.exchange);
    if (wait == null || !(wait.always() || state.faultAimed || state.faulted)) {
      return null;
    }
    List<String> keys = request.exchange.keys();
    return wait.keyIndex() < keys.size()
            && !request.sender.replies.keys().contains(keys.get(wait.keyIndex()))
            && request.sender.faultFor(request.exchange) == null
        ? wait
        : null;
  }

  /** Whether a parked request has to stay so, since its call would sleep on meeting a lease. */
  boolean bars(CallExchange request) {
    SlowWait wait = request.slowWait;
    if (wait == null) {
      return false;
    }
    String key = request.leaseKey();
    if (state.conditions.shared()
        && state.live.stream().anyMatch(other -> other.replies.keys().contains(key))) {
      // The holder's next request may be queued behind this one, on the same connection.
      return false;
    }
    Stream<CallExchange> released = state.travelling().filter(other -> other.slowWait != null);
    return released.anyMatch(other -> key.equals(other.leaseKey()))
        || state.hasLease(key, left -> wait.likeData() || !likeData(key, left));
  }

  /** How far time may skip, in order to end a lease that a fault has left with no live holder. */
  OptionalLong skippable() {
    List<Invocation> live = state.live;
    if (!state.faulted
        || (state.conditions.shared() && live.size() > 1 && state.idle() < QUIET_MILLIS)) {
      return OptionalLong.empty();
    }
    Set<String> awaited = new HashSet<>();
    for (Invocation call : live) {
      Set<String> own = awaited(call);
      if (own.isEmpty() && !call.parked.isEmpty() && !onlyRepeats(call)) {
        return OptionalLong.empty();
      }
      awaited.addAll(own);
    }
    if (awaited.isEmpty()) {
      return trial(live);
    }
    return awaited.stream()
        .flatMapToLong(key -> state.key(key).millisLeft().stream())
        .min()
        .stream()
        .filter(by -> live.stream().noneMatch(call -> mayHold(call, by + SPARE_MILLIS)))
        .findAny();
  }

  /**
   * A lease may be out of sight: on a hash field, on a key that a script makes up, or in a value.
   * So when all calls keep asking in vain, time skips once, and they may show that it has helped.
   */
  private OptionalLong trial(List<Invocation> live) {
    Contract.Expiry expiry = state.conditions.contract().expiry();
    long by = Math.min(TRIAL_MILLIS, expiry == null ? TRIAL_MILLIS : expiry.ttl().toMillis() / 2);
    boolean harmless =
        state.idle() > QUIET_MILLIS
            && live.stream().anyMatch(call -> !call.sawSkip)
            && live.stream().allMatch(this::onlyRepeats)
            && live.stream()
                .flatMap(call -> call.replies.keys().stream())
                .noneMatch(key -> state.hasLease(key, left -> left <= by + SPARE_MILLIS));
    return harmless ? OptionalLong.of(by) : OptionalLong.empty();
  }

  private Set<String> awaited(Invocation call) {
    Set<String> keys = new HashSet<>();
    call.parked.stream().filter(this::bars).forEach(request -> keys.add(request.leaseKey()));
    if (onlyRepeats(call)) {
      for (String key : call.replies.recentKeys()) {
        if (state.hasLease(
            key, left -> call.replies.refusals(key, left) >= SURE && !likeData(key, left))) {
          keys.add(key);
        }
      }
    }
    return keys;
  }

  private boolean onlyRepeats(Invocation call) {
    List<Exchange> quiet = call.replies.sinceProgress().stream().map(Answered::exchange).toList();
    return quiet.size() >= SURE
        && call.parked.stream().allMatch(next -> repeats(next.exchange, quiet));
  }

  private static boolean repeats(Exchange next, List<Exchange> past) {
    return past.stream()
        .anyMatch(old -> old.shape().equals(next.shape()) && old.keys().equals(next.keys()));
  }

  /** Every lease runs out with a skip, also one that a live call relies on. */
  private boolean mayHold(Invocation call, long within) {
    Replies told = call.replies;
    return told.keys().stream()
        .anyMatch(
            key -> state.hasLease(key, left -> left < within && told.refusals(key, left) < SURE));
  }

  /** Whether the gate keeps a call parked while a lease that it may hold is about to end. */
  boolean isUrgent(Invocation call) {
    CallExchange next = call.parked.peek();
    if (next == null || call.repeats.yields) {
      return false;
    }
    if (!call.urgent && state.now - next.parkedAt > PARKED_MILLIS) {
      call.urgent = call.replies.recentKeys().stream().anyMatch(this::endsSoon);
    }
    return call.urgent;
  }

  private boolean endsSoon(String key) {
    return state.hasLease(key, left -> left < ENDING_MILLIS && !likeData(key, left));
  }

  /** Lets the time pass that every call would only have spent waiting. */
  void skip(long millis) {
    state.skip(millis + 1);
    for (Invocation call : state.live) {
      call.sawSkip = true;
      call.clockJumped = state.conditions.followsClock();
      if (call.parked.stream().anyMatch(held -> held.slowWait != null && !held.slowWait.wakes())) {
        String what = "whether a call that waits in silence for a lock wakes when its lease ends";
        state.decide(new Decision.LeaveUntested(what));
      }
    }
    state.progressed();
  }
}
