package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notices that a call repeats its requests and learns nothing new, as it does at a taken lock. */
final class Repeats {
  /** Whether its latest request was a repeat, so that it should let the others move. */
  boolean yields;

  private final Set<String> seen = new HashSet<>();
  private final Map<String, Long> numbers = new HashMap<>();
  private final Set<String> falling = new HashSet<>();
  private @Nullable Exchange first;

  /** Notes an exchange that has ended, and says whether it was new. */
  boolean note(Exchange exchange) {
    // Most calls make one request, and then no signature is needed.
    if (first == null) {
      first = exchange;
      return true;
    }
    if (seen.isEmpty()) {
      repeats(first);
    }
    yields = repeats(exchange);
    return !yields;
  }

  /** Each try at a lock may carry a new token, so a refusal counts by its keys alone. */
  private boolean repeats(Exchange exchange) {
    String asked = exchange.name() + exchange.keys();
    boolean fresh =
        seen.add(exchange.declined() ? asked : asked + exchange.values() + exchange.replyHash());
    return countsDown(asked, exchange) || !fresh;
  }

  /** A refusal may also say how long the lock has left. */
  private boolean countsDown(String asked, Exchange exchange) {
    if (exchange.writes() || exchange.numbers().isEmpty()) {
      return false;
    }
    long number = Collections.max(exchange.numbers());
    Long before = numbers.put(asked, number);
    if (before != null && number < before) {
      falling.add(asked);
    } else if (before != null && number > before) {
      falling.remove(asked);
    }
    return falling.contains(asked);
  }
}
