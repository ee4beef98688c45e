package dev.recallcheck.internal.files;

import dev.recallcheck.internal.files.HistoryReader.Line;
import dev.recallcheck.internal.files.Times.Time;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns the times of a file into moments. Where the contract has a ttl or a deadline, a recorded
 * time also counts as the clock.
 */
final class Moments {
  private final Times times;
  private final @Nullable TimeUnit unit;

  /** For a history whose times only give an order. */
  Moments(Times times) {
    this(times, null);
  }

  private Moments(Times times, @Nullable TimeUnit unit) {
    this.times = times;
    this.unit = unit;
  }

  static Moments recorded(Times times, Contract contract, @Nullable TimeUnit unit, String file) {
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
    return new Moments(times, unit);
  }

  Call timed(Line line) {
    Call call = line.call();
    Moment end = at(Objects.requireNonNullElseGet(line.end(), times::end), call.end());
    return call.starting(at(line.start(), call.start()))
        .ending(call.outcome(), line.end() == null ? end.never() : end);
  }

  /** The moment of a time, with the clocks that the file gave unless the time is the clock. */
  Moment at(Time time, Moment given) {
    if (unit == null) {
      return new Moment(times.order(time), given.clock(), given.drift(), given.wall());
    }
    long millis = times.millis(time, unit.millis);
    return new Moment(times.order(time), millis, 0, millis);
  }
}
