package dev.recallcheck.internal.explain;

import java.util.List;
import java.util.Optional;

/** The ways in which data is left without an expiry. */
final class ExpiryCauses {
  private ExpiryCauses() {}

  static Optional<Cause> noExpiry(Trace trace) {
    List<String> returned = trace.witness().answer().texts();
    return trace.wrongReads().stream()
        .filter(read -> trace.any(write -> write.sameLocation(read) && write.carries(returned)))
        .flatMap(read -> unexpiring(trace, read).stream())
        .findFirst();
  }

  private static Optional<Cause> unexpiring(Trace trace, Access read) {
    String remedy = read.exchange().remedies().noExpiry();
    Optional<Access> set = trace.last(a -> a.arrived() && a.before(read) && maySetExpiry(a, read));
    for (Access write : trace.where(a -> a.arrived() && a.before(read) && a.sameLocation(read))) {
      if (set.isEmpty() && write.wrote()) {
        return Cause.of("no request gives " + trace.location(read) + " an expiry", remedy, write);
      }
      Optional<String> remover = write.exchange().expiryRemovedBy();
      if (set.isPresent() && set.get().before(write) && remover.isPresent()) {
        String seen =
            "%s takes the expiry off %s, and no later request sets one"
                .formatted(remover.get(), trace.location(read));
        return Cause.of(seen, remedy, write);
      }
    }
    return Optional.empty();
  }

  /** A script may be given the name as a mere value. */
  private static boolean maySetExpiry(Access access, Access read) {
    String name = read.location().orElseThrow().name();
    return access.exchange().maySetExpiry()
        && (access.sameLocation(read)
            || access.exchange().values().stream().anyMatch(value -> value.contains(name)));
  }
}
