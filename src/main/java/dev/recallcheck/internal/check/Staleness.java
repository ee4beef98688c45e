package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Consistency;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.scenario.History;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** How far back each read of a history may look. It relies on no clock running backwards. */
public final class Staleness {
  private static final Earliest BEGINNING = new Earliest(Long.MIN_VALUE, 0);

  private final Contract contract;
  private final boolean followsClock;
  private final List<Moment> moments;
  private final List<Moment> ends;

  /** For a caller, the clock at each order by which all that it may read had expired. */
  private final Map<Caller, NavigableMap<Long, Long>> expired = new HashMap<>();

  /**
   * The earliest point whose state a read may show.
   *
   * @param clock the clock at that point: what had not expired by then may still show
   */
  public record Earliest(long order, long clock) {}

  Staleness(Contract contract, History history) {
    this.contract = contract;
    this.followsClock = history.followsClock();
    List<Call> calls = contract.visibility().deadline() == null ? List.of() : history.calls();
    this.ends = inOrder(calls.stream().map(Call::end));
    this.moments =
        followsClock
            ? inOrder(Stream.concat(calls.stream().map(Call::start), ends.stream()))
            : List.of();
    Contract.Expiry expiry = contract.expiry();
    if (expiry != null && contract.visibility().isWeak()) {
      Scopes.of(contract, history.calls()).forEach(scope -> noteExpired(expiry, scope));
    }
  }

  private void noteExpired(Contract.Expiry expiry, List<Call> scope) {
    NavigableMap<Long, Long> clocks = new TreeMap<>(Map.of(Long.MIN_VALUE, 0L));
    long touched = 0;
    for (Call call :
        scope.stream().sorted(Comparator.comparingLong(c -> c.start().order())).toList()) {
      expired.put(call.operation().caller(), clocks);
      if (call.start().clock() - touched > Lifetime.longest(expiry)) {
        clocks.put(call.start().order(), call.start().clock());
      }
      if (call.type().writes() || expiry.refreshOn().contains(Contract.Access.READ)) {
        touched = Math.max(touched, call.end().clock());
      }
    }
  }

  private static List<Moment> inOrder(Stream<Moment> moments) {
    return moments
        .filter(moment -> moment.order() != Long.MAX_VALUE)
        .sorted(Comparator.comparingLong(Moment::order))
        .toList();
  }

  public Earliest of(Call read) {
    if (contract.visibility().of(read.type()) == Consistency.LINEARIZABLE) {
      return new Earliest(read.start().order(), read.start().clock());
    }
    Duration deadline = contract.visibility().deadline();
    if (deadline == null) {
      // A read may lag without limit, but that does not excuse it from the time to live.
      NavigableMap<Long, Long> clocks = expired.get(read.operation().caller());
      return clocks == null
          ? BEGINNING
          : new Earliest(Long.MIN_VALUE, clocks.floorEntry(read.start().order()).getValue());
    }
    // A background thread needs real time to catch up, also after the clock has jumped.
    long wall = read.start().wall() - Lifetime.MARGIN_MILLIS;
    int past = count(moments, moment -> moment.wall() <= wall);
    long clock = past == 0 ? 0 : moments.get(past - 1).clock();
    long due = wall + clock - deadline.toMillis();
    int settled =
        count(
            ends,
            end ->
                end.order() < read.start().order()
                    && end.wall() + (followsClock ? end.clock() : 0) <= due);
    Moment last = settled == 0 ? null : ends.get(settled - 1);
    Earliest earliest = last == null ? BEGINNING : new Earliest(last.order() + 1, last.clock());
    return new Earliest(earliest.order(), Math.max(earliest.clock(), clock - deadline.toMillis()));
  }

  /** A call whose answer says that it changed nothing leaves its client nothing to read back. */
  public static boolean leavesSomethingToRead(Call call) {
    return call.ok()
        && call.type().writes()
        && !call.answer().equals(new Answer.Flag(false))
        && !call.answer().equals(new Answer.Messages(List.of()));
  }

  /**
   * Of a client's writes, in the order of their starts, those that ended before its read and that
   * no later one of them follows.
   */
  public static <T> List<T> lastBefore(Call read, List<T> writes, Function<T, Call> callOf) {
    List<T> last = new ArrayList<>();
    for (int i = writes.size() - 1; i >= 0; i--) {
      Call write = callOf.apply(writes.get(i));
      if (!last.isEmpty() && write.before(callOf.apply(last.get(0)))) {
        break;
      }
      if (write.before(read)) {
        last.add(writes.get(i));
      }
    }
    return last;
  }

  /** How many moments pass a test that only the earliest ones pass. */
  private static int count(List<Moment> inOrder, Predicate<Moment> early) {
    return Bisection.first(0, inOrder.size(), i -> !early.test(inOrder.get(i)));
  }
}
