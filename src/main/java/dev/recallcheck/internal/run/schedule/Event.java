package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something that has happened in a run. Clients and instances are named by their numbers. */
public sealed interface Event {
  /** A phase begins in which each invocation follows the last. */
  record SequenceBegan(List<Step.Invoke> invokes) implements Event {}

  record RaceBegan(Step.Race race) implements Event {}

  /** The phase is to end at once, if it has not ended. */
  record Aborted() implements Event {}

  /** A client waits for {@link Decision.Admit} to begin an invocation. */
  record ClientReady(Step.Invoke invoke, int instance) implements Event {}

  record CallBegan(Step.Invoke invoke, Operation operation) implements Event {}

  /**
   * A call has returned or thrown.
   *
   * @param outcome what it counts as unless a fault is to blame
   * @param error the exception, if it is one that a fault could be blamed for
   */
  record CallEnded(int client, Outcome outcome, @Nullable String error) implements Event {}

  /** A client has made the last call of its invocation. */
  record ClientDone(int client) implements Event {}

  /** These clients, and no others, wait for a lock that another client holds. */
  record LockWaits(Set<Integer> clients) implements Event {}

  /** A request waits at a gate for {@link Decision.Release}. */
  record RequestArrived(int instance, Exchange exchange) implements Event {}

  /** A reply waits at a gate for {@link Decision.Release}. */
  record ReplyArrived(Exchange exchange) implements Event {}

  /** The reply has been delivered, or the connection has ended. */
  record ExchangeEnded(Exchange exchange) implements Event {}

  /**
   * A server is being stopped, and so this many connections of an instance were closed.
   *
   * @param server as {@link Exchange#server} gives it
   */
  record ConnectionsCut(int instance, String server, int connections) implements Event {}

  /** A fault between calls has happened, and the clients are open again. */
  record Disrupted() implements Event {}

  /** Moves are made, time is skipped and calls are given up on only at this event. */
  record TimePassed(Duration hangLimit) implements Event {}

  /** The answer to {@link Decision.LookAtKey}. A key that never expires has no time left. */
  record KeySeen(String key, boolean exists, OptionalLong millisLeft) implements Event {}

  /** The answer to {@link Decision.LookAtRequest}. */
  record RequestSeen(Exchange exchange, boolean waitsForLock) implements Event {}

  /** The answer to {@link Decision.LookAtClient}. */
  record ClientSeen(int client, boolean computing) implements Event {}
}
