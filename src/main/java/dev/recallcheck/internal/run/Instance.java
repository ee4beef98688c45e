package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.scenario.Fault;
import java.util.Objects;
import java.util.OptionalLong;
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
  private long servedAtCut = -1;
  private long reconnecting;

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
    if (fault != Fault.REFUSE) {
      cut(1);
    }
  }

  private synchronized void cut(int connections) {
    deadConnections += connections;
    servedAtCut = served();
    reconnecting = 0;
  }

  /**
   * Whether a fault is to blame for an exception.
   *
   * @param strikesBefore {@link #strikes} when the call began
   * @return how many milliseconds to pause before the next call; empty if there is no excuse
   */
  synchronized OptionalLong excuse(int strikesBefore) {
    if (strikes > strikesBefore || deadConnections > 0) {
      deadConnections = Math.max(0, deadConnections - 1);
      return OptionalLong.of(0);
    }
    if (served() != servedAtCut || reconnecting >= RECONNECT_MILLIS) {
      return OptionalLong.empty();
    }
    long pause = Math.min(Math.max(10, reconnecting), RECONNECT_MILLIS - reconnecting);
    reconnecting += pause;
    return OptionalLong.of(pause);
  }

  /** A layer that is shut down may flush; one that crashed or hangs is cut off first. */
  void close(boolean inGoodOrder) {
    Layer open = layer;
    boolean abrupt = crashed || !inGoodOrder;
    try (Port gate = port) {
      if (abrupt && gate != null) {
        gate.close();
      }
      if (open != null) {
        open.close(abrupt);
      }
    }
  }
}
