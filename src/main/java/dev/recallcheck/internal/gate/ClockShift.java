package dev.recallcheck.internal.gate;

import org.jspecify.annotations.Nullable;

/** How the time that a layer sees through the gate differs from its server's. */
@FunctionalInterface
public interface ClockShift {

  /** How far the layer is ahead of the server. */
  long millis();

  /** What is done to the times in the layer's own data; null for nothing. */
  default @Nullable Timestamps timestamps() {
    return null;
  }

  /** The layer has loaded code into the server that reads the server's own, unshifted clock. */
  default void unreachable() {}
}
