package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Fault;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ties each request to the call that made it, parks and releases it, and lets faults happen. */
final class Parking {
  /** A client that gives up on a request which was parked this long has timed out because of us. */
  private static final long TIMED_OUT_MILLIS = 100;

  /** After this long with nothing new, a request is no longer held back from a lease. */
  private static final long HOLD_MILLIS = 2000;

  private static final Comparator<Invocation> LIKELIEST_SENDER =
      Comparator.comparing((Invocation call) -> !call.parked.isEmpty())
          .thenComparing(call -> call.travelling > 0 && call.mayHoldLocks())
          .thenComparing(call -> call.waitsForLock)
          .thenComparing(call -> call.passedOver);

  private final RunState state;
  private final Leases leases;
  private final Recovery recovery;
  private final List<Event.RequestArrived> delayed = new ArrayList<>();

  Parking(RunState state, Leases leases, Recovery recovery) {
    this.state = state;
    this.leases = leases;
    this.recovery = recovery;
  }

  void arrived(Event.RequestArrived arrival) {
    if (state.frozen) {
      delayed.add(arrival);
      return;
    }
    Exchange exchange = arrival.exchange();
    Connections connections = recovery.connections(arrival.instance());
    Invocation sender = sender(connections, exchange);
    connections.sends(exchange, sender != null);
    if (sender == null) {
      pass(exchange, connections.crashed);
      return;
    }
    for (CallExchange old : sender.parked) {
      state.disturbed |=
          isOld(old)
              && old.exchange.name().equals(exchange.name())
              && old.exchange.values().equals(exchange.values());
    }
    CallExchange request = new CallExchange(exchange, sender);
    state.open.put(exchange, request);
    sender.travelling++;
    request.slowWait = leases.slowWait(request);
    if ((state.gated && !sender.chosen) || request.slowWait != null) {
      park(request);
    } else {
      send(request);
    }
    sender.chosen = false;
  }

  /** On a shared instance this is a guess, which is right whenever one call runs at a time. */
  private @Nullable Invocation sender(Connections connections, Exchange exchange) {
    Comparator<Invocation> byTransaction =
        Comparator.comparing(call -> call.latest == null || !exchange.continues(call.latest));
    return state.live.stream()
        .filter(call -> call.connections.equals(connections))
        .min(byTransaction.thenComparing(LIKELIEST_SENDER))
        .orElse(null);
  }

  private void pass(Exchange exchange, boolean dropped) {
    state.decide(new Decision.Release(exchange, null, dropped ? Fault.DROP_REQUEST : null));
  }

  private void send(CallExchange request) {
    Invocation sender = request.sender;
    if (sender.connections.crashed) {
      pass(request.exchange, true);
      return;
    }
    Fault fault = sender.faultFor(request.exchange);
    sender.requests++;
    sender.latest = request.exchange;
    request.sentAt = state.serverTime();
    state.sent.add(request);
    state.decide(new Decision.Release(request.exchange, sender.invoke, fault));
    if (fault == null) {
      return;
    }
    request.faulted = true;
    sender.strike = Objects.requireNonNull(sender.strike).then();
    recovery.faultHit(sender.connections, fault, request.exchange);
    for (Invocation call : List.copyOf(state.live)) {
      if (call.connections.crashed) {
        abandon(call, new Outcome.Unknown("the client crashed"));
      }
    }
  }

  void replied(Exchange exchange) {
    CallExchange request = state.open.get(exchange);
    if (request != null) {
      request.replied = true;
      request.slowWait = null;
      if (!request.faulted && !exchange.failed()) {
        request.sender.replies.add(exchange);
      }
      if (state.gated && request.sender.invoke.split() && !request.sender.done) {
        park(request);
        return;
      }
    }
    pass(exchange, false);
  }

  void ended(Exchange exchange) {
    delayed.removeIf(arrival -> arrival.exchange().equals(exchange));
    CallExchange request = state.open.remove(exchange);
    if (request == null) {
      return;
    }
    if (request.parked) {
      unpark(request);
    }
    Invocation sender = request.sender;
    sender.travelling--;
    sender.unanswered = request.faulted || exchange.failed();
    if (request.faulted || sender.repeats.note(exchange)) {
      state.progressed();
      sender.clockJumped &= exchange.declined();
    }
    wakeFor(sender);
  }

  private void park(CallExchange request) {
    request.parked = true;
    request.parkedAt = state.now;
    request.sender.travelling--;
    request.sender.passedOver = false;
    request.sender.parked.add(request);
    state.decide(new Decision.Wake());
  }

  private void unpark(CallExchange request) {
    request.parked = false;
    request.sender.parked.remove(request);
    request.sender.travelling++;
    state.longestPark = Math.max(state.longestPark, state.now - request.parkedAt);
  }

  void release(CallExchange request) {
    if (request.slowWait != null && !state.conditions.shared()) {
      request.sender.foundFree.add(request.leaseKey());
    }
    unpark(request);
    if (request.replied) {
      pass(request.exchange, false);
    } else {
      send(request);
    }
  }

  /** Releases what was held back from a lease. In a gated race it only becomes free to move. */
  void releaseHeld() {
    for (Invocation call : List.copyOf(state.live)) {
      for (CallExchange request : List.copyOf(call.parked)) {
        request.slowWait = state.idle() > HOLD_MILLIS ? null : request.slowWait;
        if (!state.gated && request.parked && !leases.bars(request)) {
          release(request);
        }
      }
    }
  }

  /** Ends an invocation. What it leaves parked must have been another's on the same instance. */
  void finish(Invocation call) {
    call.done = true;
    state.live.remove(call);
    for (CallExchange request : List.copyOf(call.parked)) {
      Invocation owner = sender(call.connections, request.exchange);
      if (owner == null || call.connections.crashed) {
        state.disturbed |= !call.connections.crashed && isOld(request);
        release(request);
      } else {
        call.parked.remove(request);
        request.sender = owner;
        owner.parked.add(request);
      }
    }
    wakeFor(call);
  }

  void abandon(Invocation call, Outcome outcome) {
    state.decide(new Decision.Abandon(call.client, outcome));
    state.progressed();
    recovery.noteFaults();
    finish(call);
  }

  /** Each waking costs a change of thread, so a call that nobody waits for causes none. */
  private void wakeFor(Invocation call) {
    boolean awaited =
        state.gated ? call.isStill() : state.live.stream().anyMatch(any -> !any.parked.isEmpty());
    if (awaited || state.frozen || call.repeats.yields) {
      state.decide(new Decision.Wake());
    }
  }

  private boolean isOld(CallExchange request) {
    return state.now - request.parkedAt > TIMED_OUT_MILLIS;
  }

  /** Lets in the requests that have arrived while the state was frozen. */
  void thaw() {
    state.frozen = false;
    delayed.forEach(this::arrived);
    delayed.clear();
  }
}
