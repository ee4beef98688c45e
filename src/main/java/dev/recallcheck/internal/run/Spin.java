package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Exchange;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a call repeats its requests and gets the same replies, as it does at a taken lock.
 */
final class Spin {
  private static final Set<String> ACQUIRING =
      Set.of("SET", "SETNX", "MSETNX", "HSETNX", "EVAL", "EVALSHA", "FCALL");
  private static final int SURE = 3;

  private final Set<String> seen = new HashSet<>();
  private @Nullable Exchange first;
  private int repeats;

  /** Only these tell of a lock: a compare-and-set that fails may repeat many of its reads. */
  private int refusals;

  private byte @Nullable [] lock;

  void reset() {
    seen.clear();
    first = null;
    progressed();
  }

  private void progressed() {
    repeats = 0;
    refusals = 0;
  }

  /** Makes it fail a few more times before it counts as stuck again. */
  void recount() {
    refusals = Math.min(refusals, 1);
  }

  /** Notes an exchange that has ended, and says whether it was new. */
  boolean note(Exchange exchange) {
    // Most calls make one request, and then no signature is needed.
    if (first == null) {
      first = exchange;
      return true;
    }
    if (seen.isEmpty()) {
      seen.add(signature(first));
    }
    if (seen.add(signature(exchange))) {
      progressed();
      return true;
    }
    repeats++;
    if (exchange.declined() && ACQUIRING.contains(exchange.verb())) {
      refusals++;
      lock = exchange.key();
    }
    return false;
  }

  /** Whether it should let the others move. */
  boolean yields() {
    return repeats > 0;
  }

  /** The key of the lock that it keeps failing to take. */
  byte @Nullable [] lock() {
    return refusals >= SURE ? lock : null;
  }

  /** Each try at a lock may carry a new token, so a refusal counts by its key alone. */
  private static String signature(Exchange exchange) {
    return exchange.verb()
        + (exchange.declined()
            ? Arrays.toString(exchange.key())
            : exchange.payload() + exchange.replyHash());
  }
}
