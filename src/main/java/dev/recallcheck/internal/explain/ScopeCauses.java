package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.gate.Exchange.Action;
import dev.recallcheck.internal.gate.Exchange.Location;
import java.util.List;
import java.util.Optional;

/** The ways in which one scope reaches the data of another. */
final class ScopeCauses {
  private ScopeCauses() {}

  /** The wrong answer's own request went to where another scope had put what it returned. */
  static Optional<Cause> leak(Trace trace) {
    List<String> returned = trace.witness().answer().texts();
    for (Access write : trace.where(a -> a.wrote() && !trace.inScope(a) && a.carries(returned))) {
      for (Access read : trace.wrongReads()) {
        if (read.sameLocation(write) && !read.exchange().mayFilter()) {
          return met(trace, write, read);
        }
      }
    }
    return Optional.empty();
  }

  /** Another scope deleted or overwrote the key that held the reader's data. */
  static Optional<Cause> loss(Trace trace) {
    for (Access write : trace.ownWrites()) {
      if (!write.carries(write.call().operation().texts())) {
        continue;
      }
      for (Access other : trace.where(a -> !trace.inScope(a) && write.before(a) && a.arrived())) {
        if (wipes(other, write)) {
          return met(trace, write, other);
        }
        if (other.is(Action.SCRIPT)
            && other.call().type().writes()
            && pattern(other, write).isPresent()) {
          return byPattern(trace, write, other);
        }
      }
    }
    return Optional.empty();
  }

  private static boolean wipes(Access other, Access write) {
    return other.is(Action.DELETE)
        ? other.exchange().reach().contains(write.location().orElseThrow().name())
        : other.is(Action.OVERWRITE) && other.sameLocation(write) && other.wrote();
  }

  private static Optional<String> pattern(Access stranger, Access write) {
    return write.location().flatMap(stranger.exchange()::patternFor);
  }

  /** Why a stranger came to where the write went. */
  private static Optional<Cause> met(Trace trace, Access write, Access stranger) {
    for (Access list : trace.where(a -> a.is(Action.LIST) && a.leadsTo(stranger))) {
      if (pattern(list, write).isPresent()) {
        return byPattern(trace, write, list);
      }
    }
    String both = trace.scope(write) + " and " + trace.scope(stranger);
    if (write.location().orElseThrow().type() == Location.Type.COLLECTION) {
      String seen = both + " share one collection, and " + trace.verb(stranger) + " has no filter";
      String remedy = "Filter each read by its user, or give each user a collection.";
      return Cause.of(seen, remedy, write, stranger);
    }
    String remedy =
        "Put every id into the key, so that no two scopes give the same one: escape each id, or put its length before it.";
    return Cause.of(both + " both reach " + trace.location(write), remedy, write, stranger);
  }

  private static Optional<Cause> byPattern(Trace trace, Access write, Access stranger) {
    String pattern = trace.shown(pattern(stranger, write).orElseThrow());
    String seen =
        "%s, sent for %s, is a pattern that also matches %s of %s"
            .formatted(pattern, trace.scope(stranger), trace.location(write), trace.scope(write));
    return Cause.of(seen, stranger.exchange().remedies().widePattern(), write, stranger);
  }
}
