package dev.recallcheck.internal.explain;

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
                                .filter(other -> other.wrote() && other.sameTarget(write))
                                .map(other -> staleWrite(trace, read, other, write))))
        .findFirst();
  }

  private static Cause staleWrite(Trace trace, Access read, Access other, Access write) {
    return new Cause(
        "%s reads %s (%s) and then writes it (%s), and %s writes it in between"
            .formatted(
                trace.caller(write),
                trace.target(write),
                trace.verb(read),
                trace.verb(write),
                trace.caller(other)),
        write.isHttp()
            ? "Make the write independent of the read, or hold a lock that all clients share from the read to the write."
            : "Make the read and the write one step: a single command such as RPUSH, WATCH with MULTI and a retry, or a script that does both.",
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
                                .filter(other -> other.sameTarget(first))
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
                trace.target(first)),
        FaultCauses.oneRequest(first),
        first,
        other,
        second);
  }

  private static boolean isGuarded(Trace trace, Access write) {
    return trace.any(watch -> watch.sameCall(write) && watch.verb().equals("WATCH"));
  }

  /** The same call's last request to the same place. */
  private static Optional<Access> lastBefore(Trace trace, Access access) {
    return trace
        .where(other -> other.sameCall(access) && other.sameTarget(access) && other.before(access))
        .reduce((earlier, later) -> later);
  }

  private static Stream<Access> between(Trace trace, Access first, Access last) {
    return trace.where(
        other -> !other.sameCall(first) && first.before(other) && other.before(last));
  }
}
