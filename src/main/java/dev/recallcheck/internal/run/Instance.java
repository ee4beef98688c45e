package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.scenario.Fault;
import java.time.Duration;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One instance of the layer with its port on the gate, and the errors that faults excuse it. */
final class Instance {
  /**
   * How long a client that reconnects by itself may keep failing after its connections were cut.
   */
  private static final long RECONNECT_MILLIS = 1500;

  private final int number;
  private final Port port;
  private volatile @Nullable Layer layer;
  private volatile boolean crashed;
  private int strikes;
  private int deadConnections;
  private long servedAtCut = -1;
  private long reconnecting;

  Instance(int number, Function<Instance, Port> opener) {
    this.number = number;
    this.port = opener.apply(this);
  }

  int number() {
    return number;
  }

  Port port() {
    return port;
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

  synchronized void cut(int connections) {
    deadConnections += connections;
    servedAtCut = port.served();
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
    if (port.served() != servedAtCut || reconnecting >= RECONNECT_MILLIS) {
      return OptionalLong.empty();
    }
    long pause = Math.min(Math.max(10, reconnecting), RECONNECT_MILLIS - reconnecting);
    reconnecting += pause;
    return OptionalLong.of(pause);
  }

  /** A layer that is shut down may flush; one that crashed or hangs is cut off first. */
  void close(Duration limit, boolean inGoodOrder) {
    Layer open = layer;
    layer = null;
    boolean abrupt = crashed || !inGoodOrder;
    if (abrupt) {
      port.close();
    }
    try {
      if (open != null) {
        Threads.within(
            abrupt ? Duration.ofMillis(200) : limit,
            () -> {
              open.close();
              return true;
            });
      }
    } catch (ExecutionException | TimeoutException ignored) {
      // No contract speaks of close, and it often fails on a connection that a fault has cut.
    } finally {
      port.close();
    }
  }
}
