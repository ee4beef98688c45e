package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.gate.Exchange.Action;
import java.util.List;
import java.util.Optional;

/** The ways in which another client gets between the requests of one call. */
final class RaceCauses {
  private RaceCauses() {}

  /** A call read, another wrote there, and the first wrote as if it had not. */
  static Optional<Cause> staleWrite(Trace trace) {
    for (Access write : trace.ownWrites()) {
      Access read = trace.last(a -> a.leadsTo(write) && a.sameLocation(write)).orElse(null);
      boolean guarded = trace.any(watch -> watch.sameCall(write) && watch.is(Action.WATCH));
      if (read == null || !read.reads() || guarded) {
        continue;
      }
      for (Access other : between(trace, read, write)) {
        if (other.wrote()) {
          String seen =
              "%s reads %s (%s) and then writes it (%s), and %s writes it in between"
                  .formatted(
                      trace.caller(write),
                      trace.location(write),
                      trace.verb(read),
                      trace.verb(write),
                      trace.caller(other));
          return Cause.of(seen, write.exchange().remedies().staleWrite(), read, other, write);
        }
      }
    }
    return Optional.empty();
  }

  /** A call made two writes, and another saw or changed the state between them. */
  static Optional<Cause> splitWrite(Trace trace) {
    for (Access second : trace.ownWrites()) {
      for (Access first : trace.where(write -> write.wrote() && write.leadsTo(second))) {
        for (Access other : between(trace, first, second)) {
          if (other.wrote() || other.call().equals(trace.witness())) {
            String seen =
                "%s writes in two requests (%s, %s), and %s reaches %s in between"
                    .formatted(
                        trace.caller(first),
                        trace.verb(first),
                        trace.verb(second),
                        trace.caller(other),
                        trace.location(first));
            return Cause.of(seen, first.exchange().remedies().splitWrite(), first, other, second);
          }
        }
      }
    }
    return Optional.empty();
  }

  /** The requests of other calls to the location of the first. */
  private static List<Access> between(Trace trace, Access first, Access last) {
    return trace.where(
        a -> !a.sameCall(first) && a.sameLocation(first) && first.before(a) && a.before(last));
  }
}
