package dev.recallcheck.internal.report;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.report.HistoryReader.Line;
import dev.recallcheck.internal.report.Times.Time;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns the times of a file into moments. Where the contract has a ttl or a deadline, a recorded
 * time also counts as the clock.
 */
final class Moments {
  private final Times times;
  private final @Nullable TimeUnit unit;

  /**
   * The model begins a time to live at the end of a call, and it may have begun at the start. So
   * data may go early by as much as the longest call that can have touched it.
   */
  private final Map<Object, Long> longestCall = new HashMap<>();

  /** For a history whose times only give an order. */
  Moments(Times times) {
    this(times, null);
  }

  private Moments(Times times, @Nullable TimeUnit unit) {
    this.times = times;
    this.unit = unit;
  }

  static Moments recorded(
      Times times, Contract contract, @Nullable TimeUnit unit, List<Line> lines, String file) {
    Contract.Expiry expiry = contract.expiry();
    if (expiry == null && contract.visibility().deadline() == null) {
      return new Moments(times);
    }
    if (unit == null) {
      throw new Node(file, 0, "", null)
          .error(
              "the contract has a "
                  + (expiry == null ? "deadline" : "ttl")
                  + ", and the times are numbers without a unit; give --time-unit ns, us, ms or s");
    }
    Moments moments = new Moments(times, unit);
    boolean readsRefresh = expiry != null && expiry.refreshOn().contains(Contract.Access.READ);
    for (Line line : lines) {
      if (readsRefresh || line.call().kind().writes()) {
        long millis =
            times.millis(moments.end(line), unit.millis) - times.millis(line.start(), unit.millis);
        moments.longestCall.merge(reach(line.call()), millis, Math::max);
      }
    }
    return moments;
  }

  /** Records may be shared, so any call may have touched what another reads. */
  private static Object reach(Call call) {
    return call.kind().memory() == Memory.CONVERSATION
        ? call.operation().caller()
        : Memory.LONG_TERM;
  }

  private Time end(Line line) {
    return Objects.requireNonNullElseGet(line.end(), times::end);
  }

  Call timed(Line line) {
    Call call = line.call();
    long drift = unit == null ? 0 : longestCall.getOrDefault(reach(call), 0L);
    Moment end = at(end(line), call.end(), drift);
    return call.starting(at(line.start(), call.start(), drift))
        .ending(call.outcome(), line.end() == null ? end.never() : end);
  }

  /** The moment of a time, with the clocks that the file gave unless the time is the clock. */
  Moment at(Time time, Moment given, long drift) {
    if (unit == null) {
      return new Moment(times.order(time), given.clock(), given.drift(), given.wall());
    }
    long millis = times.millis(time, unit.millis);
    return new Moment(times.order(time), millis, drift, millis);
  }
}
