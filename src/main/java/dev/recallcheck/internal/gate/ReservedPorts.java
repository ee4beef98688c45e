package dev.recallcheck.internal.gate;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Keeps the numbers of some closed ports from being handed out again. A layer that was cut off may
 * go on reconnecting, and would otherwise write into whichever run or program got the number next.
 */
final class ReservedPorts {
  /** Each takes a descriptor, so the oldest is given up. */
  private static final int MOST = 128;

  private static final Deque<Socket> HOLDERS = new ArrayDeque<>();

  private ReservedPorts() {}

  /** A socket that is bound and does not listen refuses connections, as a closed port does. */
  static synchronized void add(InetSocketAddress address) {
    try {
      if (HOLDERS.size() == MOST) {
        HOLDERS.remove().close();
      }
      Socket holder = new Socket();
      HOLDERS.add(holder);
      holder.setReuseAddress(true);
      holder.bind(address);
    } catch (IOException ignored) {
      // Somebody has taken the number in this instant, which nothing can undo.
    }
  }
}
