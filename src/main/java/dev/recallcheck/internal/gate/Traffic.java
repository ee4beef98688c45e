package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.SetupException;

/**
 * Decides when, and whether, the requests through a {@link Port} go on. Only moves are shown to it:
 * handshakes and the queued parts of a transaction pass straight through, or a replay would depend
 * on how warm the layer's connection pool is. Its methods run on the gate's threads, and park by
 * blocking.
 */
public interface Traffic {

  /** What becomes of a request. */
  enum Fate {
    FORWARD,
    /** Both sides of the connection are closed, and the server never sees the request. */
    DROP_REQUEST,
    /** The server runs the request, then both sides are closed in place of the reply. */
    DROP_REPLY,
    /** As {@link #DROP_REQUEST}, but the client's side is closed in good order, and not reset. */
    CLOSE_REQUEST,
    /** As {@link #DROP_REPLY}, but the client's side is closed in good order, and not reset. */
    CLOSE_REPLY,
    /** The gate answers with the server's own kind of error, and the request has no effect. */
    REFUSE,
    /** The answer comes late. Only a request that is {@link Exchange#delayable} meets this. */
    DELAY
  }

  /** A request has arrived. The next move on its connection is shown only after {@link #ended}. */
  Fate admit(Exchange exchange) throws InterruptedException;

  /** The reply is in the gate's hands, and is delivered or dropped when this returns. */
  void replied(Exchange exchange) throws InterruptedException;

  /** Called exactly once for each call of {@link #admit}, however the exchange ended. */
  void ended(Exchange exchange);

  /** The gate cannot go on with a connection and is about to close it. No verdict may follow. */
  void overflowed(SetupException limit);
}
