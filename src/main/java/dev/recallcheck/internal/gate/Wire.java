package dev.recallcheck.internal.gate;

import java.util.ServiceLoader;

/**
 * A protocol, as the gate speaks it with one server. A wire to a user's server may also keep the
 * layer inside a part of it, which is called a fence. Thread-safe.
 */
public interface Wire {

  /** The plain wire, with no fence, whose URLs have this scheme. */
  static Wire of(String scheme) {
    for (Wire wire : ServiceLoader.load(Wire.class, Wire.class.getClassLoader())) {
      if (wire.scheme().equals(scheme)) {
        return wire;
      }
    }
    throw new IllegalArgumentException("no wire has the scheme " + scheme);
  }

  String scheme();

  /**
   * The codec for a new connection to the gate's port of this number.
   *
   * @param shift heeded only by a wire that can make its server's clock seem to have moved
   */
  Codec codec(int port, ClockShift shift, Problems problems);
}
