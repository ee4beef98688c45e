package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Exchange;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Finds a Redis lock that a fault has left with no live holder, during one phase. Time may skip to
 * the end of its lease only while nobody does anything else, since every other lease runs out with
 * it.
 */
final class Orphans {
  /** Among free threads on one instance a request's sender is a guess, so only quiet tells. */
  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Map<ByteBuffer, Set<Flight>> keyUsers = new HashMap<>();

  /** Sorted into {@link #keyUsers} only once a client spins, which is seldom. */
  private final List<Answered> unsorted = new ArrayList<>();

  private record Answered(Flight flight, Exchange exchange) {}

  /** Notes a request that the server has answered. */
  void note(Flight flight, Exchange exchange) {
    unsorted.add(new Answered(flight, exchange));
  }

  private Set<Flight> users(byte[] wanted) {
    for (Answered each : unsorted) {
      byte[] key = each.exchange().key();
      if (key != null && !each.exchange().declined()) {
        keyUsers.computeIfAbsent(ByteBuffer.wrap(key), k -> new HashSet<>()).add(each.flight());
      }
    }
    unsorted.clear();
    return keyUsers.getOrDefault(ByteBuffer.wrap(wanted), Set.of());
  }

  void clear() {
    unsorted.clear();
    keyUsers.clear();
  }

  /**
   * The key of such a lock, if all clients are waiting.
   *
   * @param guessed whether it is only a guess which flight sent a request
   */
  byte @Nullable [] find(List<Flight> flights, boolean guessed, long idleNanos) {
    for (Flight spinner : flights) {
      byte[] key = spinner.done ? null : spinner.spin.lock();
      if (key == null) {
        continue;
      }
      Set<Flight> users = users(key);
      if (guessed
          ? users.isEmpty() && idleNanos > QUIET_NANOS
          : users.stream().allMatch(user -> user.done || Arrays.equals(user.spin.lock(), key))
              && flights.stream().allMatch(flight -> waits(flight, flights))) {
        return key;
      }
    }
    return null;
  }

  private static boolean waits(Flight flight, List<Flight> flights) {
    return flight.done
        || flight.stalled
        || flight.spin.lock() != null
        || Blocking.waitsForAnother(flight, flights);
  }
}
