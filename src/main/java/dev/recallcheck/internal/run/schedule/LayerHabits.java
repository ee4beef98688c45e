package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Contract;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the runs of a check have shown of how a layer waits. One run at a time may use it. */
public final class LayerHabits {
  private static final long LEAST_PATIENCE_MILLIS = 20;

  /**
   * A request after which the layer has slept or blocked for a lease. Nothing can wake such a call,
   * so from then on the gate waits in its place: it holds the request until the key is free.
   *
   * @param keyIndex which of its keys has the lease
   * @param likeData whether the lease is as long as the contract's time to live
   * @param always whether it also sleeps when no fault has happened
   * @param wakes whether anything shows that it would have woken by itself
   */
  record SlowWait(int keyIndex, boolean likeData, boolean always, boolean wakes) {}

  /** What a layer that declares the clock has been seen to time its recovery by. */
  enum Timer {
    CLOCK,
    /** A library's circuit breaker often keeps the real time, whatever the layer around it does. */
    REAL
  }

  /** By the shape of the request. */
  private final Map<String, SlowWait> slowWaits = new HashMap<>();

  /** For each contract apart, since a recovery that is too short gives a false impression. */
  final Map<Contract, Timer> timers = new HashMap<>();

  /** How often a client has been passed over because it showed no sign of life. */
  int silences;

  /**
   * How long a race waits for such a client. This is the last resort, for waits that cannot be
   * seen, such as on a semaphore. It affects which interleaving runs, never the verdict on it. A
   * layer that falls silent once will do so again, so each wait is half as long as the last.
   */
  long patienceMillis(boolean shared) {
    return Math.max(LEAST_PATIENCE_MILLIS, (long) Math.scalb(shared ? 200 : 1000, -silences));
  }

  @Nullable SlowWait slowWait(Exchange request) {
    return slowWaits.isEmpty() ? null : slowWaits.get(request.shape());
  }

  void learn(Exchange request, SlowWait wait) {
    slowWaits.put(request.shape(), wait);
  }

  /** A call has hung although its request was held, so a mere suspicion of it was wrong. */
  void acquit(Exchange request) {
    slowWaits.computeIfPresent(request.shape(), (shape, wait) -> wait.wakes() ? wait : null);
  }
}
