package dev.recallcheck.internal.gate;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.ServiceLoader;

/**
 * A protocol, as the gate speaks it with one server. A wire to a user's server may also keep the
 * layer inside a part of it, which is called a fence. Thread-safe.
 */
public interface GatedWire {

  /** The plain wire, with no fence, whose URLs have this scheme. */
  static GatedWire of(String scheme) {
    for (GatedWire wire : ServiceLoader.load(GatedWire.class, GatedWire.class.getClassLoader())) {
      if (wire.scheme().equals(scheme)) {
        return wire;
      }
    }
    throw new IllegalArgumentException("no wire has the scheme " + scheme);
  }

  String scheme();

  /** Whether a server that has accepted this connection is done starting. */
  default boolean serves(Socket socket) throws IOException {
    // Docker accepts connections for a container that does not listen yet, and closes them at once.
    socket.setSoTimeout(20);
    try {
      return socket.getInputStream().read() >= 0;
    } catch (SocketTimeoutException stillOpen) {
      return true;
    }
  }

  /** The names of the requests that it may have been wrong to take for no move. */
  default List<String> letThrough() {
    return List.of();
  }

  /** The layer has written, and no request was taken for a write. Throws if that is its mistake. */
  default void sawNoWrite() {}

  /** Throws if a user's own framing has kept the gate waiting this long, and in vain. */
  default void requireNoWaitOf(Duration limit) {}

  /** Forgets such waits of connections that have ended. */
  default void forgetEndedWaits() {}

  /**
   * The codec for a new connection to the gate's port of this number.
   *
   * @param shift heeded only by a wire that can make its server's clock seem to have moved
   */
  Codec codec(int port, ClockShift shift, Problems problems);
}
