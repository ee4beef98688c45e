package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Consistency;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.scenario.History;
import java.time.Duration;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * The earliest point whose state a read may show.
 *
 * @param clock the clock at that point: what had not expired by then may still show
 */
record Horizon(long order, long clock) {
  private static final Horizon BEGINNING = new Horizon(Long.MIN_VALUE, 0);

  static Horizon of(Contract contract, History history, Call read) {
    if (contract.visibility().of(read.kind()) == Consistency.LINEARIZABLE) {
      return new Horizon(read.start().order(), read.start().clock());
    }
    Duration deadline = contract.visibility().deadline();
    if (deadline == null) {
      return BEGINNING;
    }
    // A background thread needs real time to catch up, also after the clock has jumped.
    long wall = read.start().wall() - Lifetime.MARGIN_MILLIS;
    long clock =
        history.calls().stream()
            .flatMap(call -> Stream.of(call.start(), call.end()))
            .filter(moment -> history.followsClock() && moment.wall() <= wall)
            .mapToLong(Moment::clock)
            .max()
            .orElse(0);
    long due = wall + clock - deadline.toMillis();
    Horizon settled =
        history.calls().stream()
            .filter(call -> call.before(read))
            .map(Call::end)
            .filter(end -> end.wall() + (history.followsClock() ? end.clock() : 0) <= due)
            .max(Comparator.comparingLong(Moment::order))
            .map(end -> new Horizon(end.order() + 1, end.clock()))
            .orElse(BEGINNING);
    return new Horizon(settled.order(), Math.max(settled.clock(), clock - deadline.toMillis()));
  }
}
