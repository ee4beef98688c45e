package dev.recallcheck.internal.gate;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One connection's protocol, and its state. One thread reads the requests and another the replies,
 * each once the first byte has come.
 */
interface Dialect {

  /** A request, with the move that it is unless it passes straight through. */
  record Request(Relay relay, @Nullable Move move) {}

  /** Reads a request; null if it was one that a server ignores, such as an empty line. */
  @Nullable Request readRequest(Input client) throws IOException;

  /**
   * Reads a frame from the server, which is then {@link Input#frame}.
   *
   * @param awaited the oldest request without an answer, if there is one
   * @return whether the frame answers it; anything else, such as a push, goes straight on
   */
  boolean readReply(Input server, @Nullable Relay awaited) throws IOException;

  /** The last words to a client that broke the protocol. */
  byte[] complaint(String problem);
}
