package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An exchange that belongs to a call. */
final class CallExchange {
  final Exchange exchange;
  Invocation sender;
  boolean parked;
  long parkedAt;

  /** The server's time when the request was released. */
  long sentAt;

  boolean faulted;
  boolean replied;

  /** How its call waits if it meets a lease, for a request that the gate holds back from one. */
  LayerHabits.@Nullable SlowWait slowWait;

  CallExchange(Exchange exchange, Invocation sender) {
    this.exchange = exchange;
    this.sender = sender;
  }

  String leaseKey() {
    return exchange.keys().get(Objects.requireNonNull(slowWait).keyIndex());
  }
}
