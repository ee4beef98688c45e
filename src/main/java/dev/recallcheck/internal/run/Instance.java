package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.scenario.Fault;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One instance of the layer with its port on the gate, and the errors that faults excuse it. */
final class Instance {
  /**
   * How long a client that reconnects by itself may keep failing after its connections were cut.
   */
  private static final long RECONNECT_MILLIS = 1500;

  private final int number;
  private final @Nullable Port port;
  private volatile @Nullable Layer layer;
  private volatile boolean crashed;
  private volatile boolean broken;
  private String trace = "";
  private int strikes;
  private int deadConnections;
  private boolean refused;
  private boolean cutOff;
  private long reconnecting;

  /** The kinds of request that it has sent between calls, such as a heartbeat. */
  private final Set<String> background = new HashSet<>();

  /** {@code opener} gives null if there is no gate. */
  Instance(int number, Function<Instance, @Nullable Port> opener) {
    this.number = number;
    this.port = opener.apply(this);
  }

  int number() {
    return number;
  }

  int portNumber() {
    return port == null ? 0 : port.number();
  }

  /** How many replies the gate has given it. */
  long served() {
    return port == null ? 0 : port.served();
  }

  /** What the gate has had against its requests, if anything. */
  @Nullable String trouble() {
    return port == null ? null : port.trouble();
  }

  /** Notes that its process has died or has broken the protocol. */
  void broke() {
    broken = true;
  }

  /** Notes an exception that no fault excuses. */
  synchronized void threw(Throwable thrown) {
    trace = trace.isEmpty() ? Thrown.trace(thrown) : trace;
  }

  /** The end of its log, or where its first exception came from, as {@link Layer#log} gives it. */
  synchronized String log() {
    return layer().traits().child() ? layer().log() : trace;
  }

  boolean broken() {
    return broken;
  }

  void sever() {
    cut(port == null ? 0 : port.sever());
  }

  Layer layer() {
    return Objects.requireNonNull(layer);
  }

  void opened(Layer opened) {
    layer = opened;
  }

  boolean crashed() {
    return crashed;
  }

  synchronized int strikes() {
    return strikes;
  }

  synchronized void struck(Fault fault) {
    strikes++;
    crashed |= fault == Fault.CRASH;
    refused = fault == Fault.REFUSE;
    if (!refused) {
      cut(1);
    }
  }

  private synchronized void cut(int connections) {
    deadConnections += connections;
    cutOff = true;
    reconnecting = 0;
  }

  /** Notes a request. Only one that serves a call shows that the calls have a connection again. */
  synchronized void sends(Exchange exchange, boolean duringCall) {
    if (duringCall && !cutOff) {
      return;
    }
    String kind = exchange.verb() + Arrays.toString(exchange.key());
    if (duringCall) {
      cutOff = background.contains(kind);
    } else {
      background.add(kind);
    }
  }

  /**
   * Whether a call that threw was hit by a fault, or may have used a connection that one closed.
   *
   * @param strikesBefore {@link #strikes} when the call began
   */
  synchronized boolean metFault(int strikesBefore) {
    boolean struck = strikes > strikesBefore;
    if (deadConnections > 0 && !(struck && refused)) {
      deadConnections--;
      return true;
    }
    return struck;
  }

  /** Pauses if it may still be reconnecting, and says whether it may. */
  boolean awaitReconnection() {
    long before;
    synchronized (this) {
      if (!cutOff || reconnecting >= RECONNECT_MILLIS) {
        return false;
      }
      before = reconnecting;
    }
    long pause = Threads.backOff(before);
    synchronized (this) {
      reconnecting = Math.max(reconnecting, before + pause);
    }
    return true;
  }

  /** A layer that is shut down may flush; one that crashed or hangs is cut off first. */
  void close(boolean inGoodOrder) {
    Layer open = layer;
    boolean abrupt = crashed || !inGoodOrder;
    try (Port gate = port) {
      if (abrupt && gate != null) {
        gate.cutOff();
      }
      if (open != null) {
        open.close(abrupt);
      }
    }
  }
}
