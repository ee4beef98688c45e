package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the server has told one call about each key, as far as that shows whether it waits. */
final class Replies {
  private static final int RECENT = 12;

  /** A time left may be rounded to seconds, and takes a moment to arrive. */
  private static final long ROUNDING_MILLIS = 1100;

  /** An answered request, with the time and the run's progress at its answer. */
  record Answered(Exchange exchange, long at, int progress) {
    /** Whether the reply gave, in seconds or milliseconds, the time left of such a lease. */
    boolean tells(long leftMillis, long now) {
      long then = leftMillis + now - at;
      return !exchange.writes()
          && exchange.numbers().stream()
              .filter(number -> number > 1)
              .flatMap(number -> Stream.of(number * 1.0, number * 1000.0))
              .anyMatch(millis -> Math.abs(millis - then) < ROUNDING_MILLIS);
    }
  }

  private final RunState state;
  private final Map<String, Answered> first = new HashMap<>();
  private final Set<String> shown = new HashSet<>();
  private final Set<String> changed = new HashSet<>();
  private final Deque<Answered> recent = new ArrayDeque<>();

  Replies(RunState state) {
    this.state = state;
  }

  void add(Exchange exchange) {
    Answered answered = new Answered(exchange, state.now, state.progress);
    // Asked once, since a transaction may name thousands of keys while its client's timeout runs.
    boolean declined = exchange.declined();
    String shape = exchange.shape();
    Set<String> keys = new HashSet<>(exchange.keys());
    keys.stream()
        .collect(
            Collectors.groupingBy(key -> first.computeIfAbsent(key, unused -> answered).exchange()))
        .forEach(
            (opening, opened) -> {
              if (opening.declined() != declined && opening.shape().equals(shape)) {
                changed.addAll(opened);
              }
            });
    if (!declined && exchange.numbers().isEmpty()) {
      shown.addAll(keys);
    }
    recent.add(answered);
    if (recent.size() > RECENT) {
      recent.remove();
    }
  }

  Set<String> keys() {
    return first.keySet();
  }

  /** The first request that named one of its keys. */
  Exchange first(String key) {
    return Objects.requireNonNull(first.get(key)).exchange();
  }

  /** Whether some reply about the key was more than a refusal or a number. */
  boolean wasShown(String key) {
    return shown.contains(key);
  }

  Stream<Answered> last() {
    return Stream.ofNullable(recent.peekLast());
  }

  Set<String> recentKeys() {
    Set<String> keys = new LinkedHashSet<>();
    recent.forEach(each -> keys.addAll(each.exchange().keys()));
    return keys;
  }

  List<Answered> recent(String key) {
    return recent.stream().filter(each -> each.exchange().keys().contains(key)).toList();
  }

  /** Whether the latest answer to some request for the key gave the time left. */
  boolean wasTold(String key, long leftMillis) {
    Map<String, Answered> latest = new HashMap<>();
    recent(key).forEach(each -> latest.put(each.exchange().shape(), each));
    return latest.values().stream().anyMatch(each -> each.tells(leftMillis, state.now));
  }

  /** The answers since anybody last did something new. */
  List<Answered> sinceProgress() {
    return recent.stream().filter(each -> each.progress() == state.progress).toList();
  }

  /**
   * How often the call has asked for the key in vain since then. The holder of a lock may repeat
   * requests too, to renew it or to write under it, and those do not count.
   */
  long refusals(String key, long leftMillis) {
    boolean oneSender = !state.conditions.shared() || state.live.size() == 1;
    Predicate<Answered> asks =
        each -> each.tells(leftMillis, state.now) || onlyAsks(each.exchange());
    return recent(key).stream()
        .filter(each -> each.progress() == state.progress)
        .filter(each -> repeatsFirst(each, key, leftMillis) || (oneSender && asks.test(each)))
        .count();
  }

  private boolean repeatsFirst(Answered again, String key, long leftMillis) {
    Answered opening = Objects.requireNonNull(first.get(key));
    Exchange one = opening.exchange();
    Exchange other = again.exchange();
    return !again.equals(opening)
        && !changed.contains(key)
        && one.shape().equals(other.shape())
        && (one.replyHash() == other.replyHash()
            || (!one.numbers().isEmpty() && again.tells(leftMillis, state.now)));
  }

  private static boolean onlyAsks(Exchange exchange) {
    return exchange.reads() || (exchange.declined() && exchange.keys().size() == 1);
  }
}
