package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for a starting server. */
final class Readiness {
  static final Duration LIMIT = Duration.ofSeconds(60);

  private static final long SHORTEST_PAUSE = Duration.ofMillis(1).toNanos() / 2;
  private static final long LONGEST_PAUSE = Duration.ofMillis(50).toNanos();

  private Readiness() {}

  /** False if it ended, or did not serve within the limit. The address may come late. */
  static boolean await(
      Program program, Supplier<InetSocketAddress> address, BooleanSupplier alive) {
    long start = System.nanoTime();
    while (!program.serves(address.get())) {
      long waited = System.nanoTime() - start;
      if (Thread.currentThread().isInterrupted()) {
        throw new SetupException("Interrupted while " + program.title() + " was starting.");
      }
      if (waited > LIMIT.toNanos() || !alive.getAsBoolean()) {
        return false;
      }
      // Restarts are frequent, so the pause never adds more than a twentieth to a start.
      LockSupport.parkNanos(Math.min(LONGEST_PAUSE, Math.max(SHORTEST_PAUSE, waited / 20)));
    }
    return true;
  }
}
