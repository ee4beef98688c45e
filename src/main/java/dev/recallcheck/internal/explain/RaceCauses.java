package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.gate.Exchange.Action;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways in which another client gets between the requests of one call. */
final class RaceCauses {
  private RaceCauses() {}

  /** A call read, another wrote there, and the first wrote as if it had not. */
  static Optional<Cause> staleWrite(Trace trace) {
    return trace
        .where(write -> write.wrote() && trace.inScope(write) && !isGuarded(trace, write))
        .flatMap(
            write ->
                lastBefore(trace, write).filter(Access::reads).stream()
                    .flatMap(
                        read ->
                            between(trace, read, write)
                                .filter(other -> other.wrote() && other.sameLocation(write))
                                .map(other -> staleWrite(trace, read, other, write))))
        .findFirst();
  }

  private static Cause staleWrite(Trace trace, Access read, Access other, Access write) {
    return new Cause(
        "%s reads %s (%s) and then writes it (%s), and %s writes it in between"
            .formatted(
                trace.caller(write),
                trace.location(write),
                trace.verb(read),
                trace.verb(write),
                trace.caller(other)),
        write.exchange().remedies().staleWrite(),
        read,
        other,
        write);
  }

  /** A call made two writes, and another saw or changed the state between them. */
  static Optional<Cause> splitWrite(Trace trace) {
    return trace
        .where(second -> second.wrote() && trace.inScope(second))
        .flatMap(
            second ->
                trace
                    .where(first -> first.wrote() && first.sameCall(second) && first.before(second))
                    .flatMap(
                        first ->
                            between(trace, first, second)
                                .filter(other -> other.sameLocation(first))
                                .filter(
                                    other -> other.wrote() || other.call().equals(trace.witness()))
                                .map(other -> splitWrite(trace, first, other, second))))
        .findFirst();
  }

  private static Cause splitWrite(Trace trace, Access first, Access other, Access second) {
    return new Cause(
        "%s writes in two requests (%s, %s), and %s reaches %s in between"
            .formatted(
                trace.caller(first),
                trace.verb(first),
                trace.verb(second),
                trace.caller(other),
                trace.location(first)),
        first.exchange().remedies().splitWrite(),
        first,
        other,
        second);
  }

  private static boolean isGuarded(Trace trace, Access write) {
    return trace.any(watch -> watch.sameCall(write) && watch.is(Action.WATCH));
  }

  /** The same call's last request to the same place. */
  private static Optional<Access> lastBefore(Trace trace, Access access) {
    return trace.last(
        other -> other.sameCall(access) && other.sameLocation(access) && other.before(access));
  }

  private static Stream<Access> between(Trace trace, Access first, Access last) {
    return trace.where(
        other -> !other.sameCall(first) && first.before(other) && other.before(last));
  }
}
