package dev.recallcheck.internal.explain;

import java.util.Optional;
import java.util.stream.Stream;

/** The ways in which data is left without an expiry. */
final class ExpiryCauses {
  private ExpiryCauses() {}

  static Optional<Cause> noExpiry(Trace trace) {
    return trace
        .where(read -> read.call().equals(trace.witness()) && read.reads())
        .filter(
            read -> trace.any(w -> w.sameLocation(read) && w.carries(read.call().answer().texts())))
        .flatMap(read -> unexpiring(trace, read))
        .findFirst();
  }

  private static Stream<Cause> unexpiring(Trace trace, Access read) {
    String location = trace.location(read);
    String remedy = read.exchange().remedies().noExpiry();
    Optional<Access> lastSet =
        trace.last(set -> set.arrived() && set.before(read) && maySetExpiry(set, read));
    Stream<Access> since =
        trace
            .where(write -> write.sameLocation(read) && write.arrived() && write.before(read))
            .filter(write -> lastSet.isEmpty() || lastSet.get().before(write));
    if (lastSet.isEmpty()) {
      String seen = "no request gives " + location + " an expiry";
      return since.filter(Access::wrote).map(write -> new Cause(seen, remedy, write));
    }
    String seen = " takes the expiry off " + location + ", and no later request sets one";
    return since.flatMap(
        write ->
            write.exchange().expiryRemovedBy().stream()
                .map(verb -> new Cause(verb + seen, remedy, write)));
  }

  /** A script may be given the name as a mere value. */
  private static boolean maySetExpiry(Access access, Access read) {
    String name = read.location().orElseThrow().name();
    return access.exchange().maySetExpiry()
        && (access.sameLocation(read)
            || access.exchange().values().stream().anyMatch(value -> value.contains(name)));
  }
}
