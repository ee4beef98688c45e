package dev.recallcheck.internal.gate;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A wire's side of one connection: where each request and reply ends, and what it means. One thread
 * reads the requests and another the replies, each once the first byte has come.
 */
public interface Codec {

  /** A request, with the move that it is unless it passes straight through. */
  record Received(Handling handling, @Nullable GatedExchange move) {}

  /** One end of the connection. */
  record Peer(Input input, Output output) {
    public void send(byte[] message) throws IOException {
      output.write(message);
    }
  }

  /** Takes the bytes for a peer. */
  interface Output {
    void write(byte[] message) throws IOException;
  }

  /** Settles what comes before the first request, such as a login. False ends the connection. */
  default boolean greet(Peer client, Peer server) throws IOException {
    return true;
  }

  /** A move that is answered by the server is about to be sent to it. */
  default void sending(Exchange move) {}

  /**
   * The server's side has been closed, and the client is about to learn it. Called at least once.
   */
  default void closed() {}

  /** Reads a request; null if it was one that a server ignores, such as an empty line. */
  @Nullable Received readRequest(Input client) throws IOException;

  /**
   * Reads a frame from the server.
   *
   * @param awaited the {@link Handling#note} of the oldest request without an answer
   * @return null if the frame answers no request, as with a push
   */
  @Nullable ServerReply readReply(Input server, @Nullable Object awaited) throws IOException;

  /** The last reply to a client that broke the protocol. */
  byte[] complaint(String problem);

  /**
   * Whether each request has a connection of its own to the server, only from being let go until it
   * is answered. A server with one worker would else wait on the connection of an idle or a parked
   * client, and serve no other.
   */
  default boolean connectsPerRequest() {
    return false;
  }
}
