package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An invocation that has begun, and what is known of its latest call. */
final class Invocation {
  final Step.Invoke invoke;
  final int client;
  final Connections connections;
  final Deque<CallExchange> parked = new ArrayDeque<>();

  /** The keys that were free when its held request was released, and so are likely its own. */
  final Set<String> foundFree = new HashSet<>();

  Repeats repeats = new Repeats();
  Replies replies;
  Recovery.Stamp began;

  /** How many requests it has sent. */
  int requests;

  /** How many of its requests have been released and have not come back. */
  int travelling;

  boolean done;

  /** Its next fault; null once all have happened. */
  Step.@Nullable Strike strike;

  /** Whether its last request met a fault or an error, so that it may be pausing to try again. */
  boolean unanswered;

  /** Whether it waits for a lock that another client holds. */
  boolean waitsForLock;

  /** Its latest request that was released. */
  @Nullable Exchange latest;

  /** Whether the others have stopped waiting for its next request. */
  boolean passedOver;

  /** Whether its next request is chosen to go already, and so need not be parked. */
  boolean chosen;

  /** Whether it should move first, before a lease that it may hold runs out. */
  boolean urgent;

  /** Whether time has ever skipped while it was live. */
  boolean sawSkip;

  /** Whether its clock has jumped over a lease, and it has got no further since. */
  boolean clockJumped;

  Invocation(Step.Invoke invoke, Connections connections, RunState state) {
    this.invoke = invoke;
    this.client = invoke.client();
    this.strike = invoke.strike();
    this.connections = connections;
    this.replies = new Replies(state);
    this.began = new Recovery.Stamp(state, connections.faults);
  }

  /** Forgets what was known of its last call. */
  void beginCall(RunState state, @Nullable Replies commonReplies) {
    began = new Recovery.Stamp(state, connections.faults);
    repeats = new Repeats();
    replies = commonReplies == null ? new Replies(state) : commonReplies;
    foundFree.clear();
    clockJumped = false;
  }

  /**
   * The fault that falls on this request if it goes next. A refusal or a delay waits for one that
   * fits.
   */
  @Nullable Fault faultFor(Exchange exchange) {

    if (strike == null || done || requests + 1 < strike.request()) {
      return null;
    }
    boolean fits =
        switch (strike.fault()) {
          case REFUSE -> exchange.refusable();
          case SLOW -> exchange.delayable();
          default -> true;
        };
    return fits ? strike.fault() : null;
  }

  boolean mayHoldLocks() {
    return latest != null && latest.takesLocks();
  }

  /** Whether it can do nothing more by itself: it has ended, or only the gate holds it up. */
  boolean isStill() {
    return travelling == 0 && (done || !parked.isEmpty());
  }
}
