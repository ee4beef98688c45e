package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import org.jspecify.annotations.Nullable;

/** Something for the owner of a {@link Scheduler} to do, before it reports the next event. */
public sealed interface Decision {
  /** In a gated race, have a client get ready for this invocation. */
  record Start(Step.Invoke invoke) implements Decision {}

  /** Let a client that is ready make its calls. */
  record Admit(int client) implements Decision {}

  /**
   * Let a request or a reply leave the gate, or meet its fault.
   *
   * @param sender null unless it is a request that counts as one of that invocation's
   */
  record Release(Exchange exchange, Step.@Nullable Invoke sender, @Nullable Fault fault)
      implements Decision {}

  /** Record how a call has ended, and have its client go on after a pause. */
  record Conclude(int client, Outcome outcome, Next next, long pauseMillis) implements Decision {}

  /** What a client does after a call. */
  enum Next {
    NEXT_CALL,
    SAME_CALL,
    NO_MORE_CALLS
  }

  /** Record this outcome for a client's call, stop the client, and report no more of it. */
  record Abandon(int client, Outcome outcome) implements Decision {}

  /** No request is on its way, so each call with an unknown outcome has landed or never will. */
  record Drained() implements Decision {}

  /** Move the server's time, and the layer's clock if it follows one. */
  record Skip(long millis) implements Decision {}

  /** Name leases under "not exercised", with this clause. */
  record LeaveUntested(String reason) implements Decision {}

  /** Report {@link Event.TimePassed} soon, since there may be something to decide. */
  record Wake() implements Decision {}

  /** Ask the server about a key, and answer with {@link Event.KeySeen}. */
  record LookAtKey(String key) implements Decision {}

  /** See whether a request waits for a lock, and answer with {@link Event.RequestSeen}. */
  record LookAtRequest(Exchange exchange) implements Decision {}

  /** See whether a client is computing, and answer with {@link Event.ClientSeen}. */
  record LookAtClient(int client) implements Decision {}
}
