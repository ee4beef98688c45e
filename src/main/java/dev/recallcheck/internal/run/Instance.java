package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Port;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One instance of the layer with its port on the gate. */
final class Instance {
  final int number;
  volatile @Nullable Layer layer;
  volatile boolean crashed;

  /** Whether its process has died or has broken the protocol. */
  volatile boolean broken;

  private final @Nullable Port port;
  private String trace = "";

  /** {@code port} is null if the instance does not go through the gate. */
  Instance(int number, @Nullable Port port) {
    this.number = number;
    this.port = port;
  }

  /** How many replies the gate has given it. */
  long served() {
    return port == null ? 0 : port.served();
  }

  /** What the gate has had against its requests, if anything. */
  @Nullable String trouble() {
    return port == null ? null : port.trouble();
  }

  /** Notes an exception that no fault excuses. */
  synchronized void threw(Throwable thrown) {
    trace = trace.isEmpty() ? Thrown.trace(thrown) : trace;
  }

  /** The end of its log, or where its first exception came from, as {@link Layer#log} gives it. */
  synchronized String log() {
    return layer().traits().child() ? layer().log() : trace;
  }

  /** Closes its connections, and says how many there were. */
  int sever() {
    return port == null ? 0 : port.sever();
  }

  Layer layer() {
    return Objects.requireNonNull(layer);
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
