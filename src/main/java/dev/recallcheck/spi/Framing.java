package dev.recallcheck.spi;

import java.io.DataInput;
import java.io.IOException;

/**
 * Says where each request and each reply of a protocol ends. Each method reads exactly one message,
 * and the gate passes on the bytes that it has read. A read waits until its bytes are there, so it
 * does not matter how the network splits them. One instance serves all connections at once.
 *
 * <pre>{@code
 * class Lines implements Framing {
 *   public WireRequest readRequest(DataInput client) throws IOException {
 *     String[] words = client.readLine().split(" ", 2);
 *     return words[0].equals("GET")
 *         ? WireRequest.read(words[0], words[1])
 *         : WireRequest.write(words[0], words[1]);
 *   }
 *
 *   public String readReply(DataInput server, WireRequest asked) throws IOException {
 *     return server.readLine();
 *   }
 * }
 * }</pre>
 */
public interface Framing {
  /** Reads one request, and says what it is. */
  WireRequest readRequest(DataInput client) throws IOException;

  /**
   * Reads one reply, and gives its content as a trace is to show it.
   *
   * @param asked the request that it answers
   */
  String readReply(DataInput server, WireRequest asked) throws IOException;

  /** Reads what the server says by itself on a new connection, if it speaks first. */
  default void readGreeting(DataInput server) throws IOException {}
}
