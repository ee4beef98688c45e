package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Exchange;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The requests after which a layer has been seen to sleep or block for a lease, over all runs of a
 * check. Nothing can wake such a call, so from then on the gate does the waiting in its place: it
 * holds the request until the key is free.
 */
final class SlowWaits {
  /**
   * One such request.
   *
   * @param keyIndex which of its keys has the lease
   * @param likeData whether the lease is as long as the contract's time to live
   * @param always whether it also sleeps when no fault has happened
   * @param wakes whether anything shows that it would have woken by itself
   */
  record Wait(int keyIndex, boolean likeData, boolean always, boolean wakes) {}

  private final Map<String, Wait> byShape = new ConcurrentHashMap<>();

  @Nullable Wait of(Exchange request) {
    return byShape.isEmpty() ? null : byShape.get(request.shape());
  }

  /** Whether the gate already holds this request wherever the wait would have it held. */
  boolean covers(Exchange request, Wait wait) {
    Wait known = of(request);
    return known != null && (known.always() || !wait.always());
  }

  void learn(Exchange request, Wait wait) {
    byShape.put(request.shape(), wait);
  }

  /** A call has hung although its request was held, so a mere suspicion of it was wrong. */
  void acquit(Exchange request) {
    byShape.computeIfPresent(request.shape(), (shape, wait) -> wait.wakes() ? wait : null);
  }
}
