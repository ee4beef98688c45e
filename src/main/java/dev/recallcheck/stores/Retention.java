package dev.recallcheck.stores;

import dev.recallcheck.adapter.Message;
import java.time.Duration;
import java.util.List;

/**
 * How much of a conversation a memory keeps, and for how long.
 *
 * @param window the most messages that a conversation keeps
 * @param ttl how long a conversation outlives its last write
 */
record Retention(int window, Duration ttl) {
  Retention {
    if (window < 1) {
      throw new IllegalArgumentException("window must be at least 1, not " + window);
    }
    // Redis would refuse a longer time only after it had written.
    if (ttl.compareTo(Duration.ofMillis(1)) < 0 || ttl.toDays() > 365_000) {
      throw new IllegalArgumentException("ttl must be from 1 ms to 1,000 years, not " + ttl);
    }
  }

  /** The messages of one write that fit in the window. The others need not be sent. */
  List<Message> newest(List<Message> messages) {
    return messages.subList(Math.max(0, messages.size() - window), messages.size());
  }
}
