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

  /** How many faults have hit its requests. */
  int faults;

  boolean crashed;
  private int dead;
  private boolean refused;
  private boolean cutOff;
  private long paused;
  private long pauseEnds;

  void hit(Fault fault) {
    faults++;
    crashed |= fault == Fault.CRASH;
    refused = fault == Fault.REFUSE;
    if (!refused) {
      cut(1);
    }
  }

  void cut(int connections) {
    dead += connections;
    cutOff = true;
    paused = 0;
  }

  /** Notes a request. Only one that serves a call shows that the calls have a connection again. */
  void sends(Exchange exchange, boolean duringCall) {
    if (duringCall && !cutOff) {
      return;
    }
    String kind = exchange.name() + exchange.keys().stream().findFirst();
    if (duringCall) {
      cutOff = background.contains(kind);
    } else {
      background.add(kind);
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
    if (now >= pauseEnds && cutOff && paused < RECONNECT_MILLIS) {
      long pause = Recovery.backOff(paused);
      paused += pause;
      pauseEnds = now + pause;
    }
    return cutOff ? Math.max(0, pauseEnds - now) : 0;
  }
}
