package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.scenario.Fault;
import java.util.HashSet;
import java.util.Set;

/** What faults have done to the connections of one instance, and so which errors they excuse. */
final class Connections {
  /** How long a client that reconnects by itself may keep failing after it was cut off. */
  private static final long RECONNECT_MILLIS = 1500;

  /** The sorts of request that it has sent between calls, such as a heartbeat. */
  private final Set<String> background = new HashSet<>();

  /** The servers that it has been cut off from. Reaching one says nothing of another. */
  private final Set<String> cutOff = new HashSet<>();

  /** How many faults have hit its requests. */
  int faults;

  boolean crashed;
  private int dead;
  private boolean refused;
  private long paused;
  private long pauseEnds;

  void hit(Fault fault, Exchange exchange) {
    faults++;
    crashed |= fault == Fault.CRASH;
    // No later call finds a dead connection to a model.
    refused = fault == Fault.REFUSE || exchange.toProvider();
    if (!refused) {
      cut(exchange.server(), 1);
    }
  }

  void cut(String server, int connections) {
    dead += connections;
    cutOff.add(server);
    paused = 0;
  }

  /** Notes a request. Only one that serves a call shows that the calls have a connection again. */
  void sends(Exchange exchange, boolean duringCall) {
    if (exchange.toProvider() || (duringCall && !cutOff.contains(exchange.server()))) {
      return;
    }
    String kind = exchange.name() + exchange.keys().stream().findFirst();
    if (!duringCall) {
      background.add(kind);
    } else if (!background.contains(kind)) {
      cutOff.remove(exchange.server());
    }
  }

  /** Whether a call that threw was hit by a fault, or may have used a connection that one cut. */
  boolean metFault(boolean hit) {
    if (dead > 0 && !(hit && refused)) {
      dead--;
      return true;
    }
    return hit;
  }

  /**
   * How long to pause for it to reconnect; 0 if it is not reconnecting, or has had its time. Calls
   * that fail side by side share one pause, or many threads would use the time up at once.
   */
  long pauseToReconnect(long now) {
    if (now >= pauseEnds && !cutOff.isEmpty() && paused < RECONNECT_MILLIS) {
      long pause = Recovery.backOff(paused);
      paused += pause;
      pauseEnds = now + pause;
    }
    return cutOff.isEmpty() ? 0 : Math.max(0, pauseEnds - now);
  }
}
