package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.gate.Exchange.Action;
import dev.recallcheck.internal.gate.Meaning.Location;
import java.util.List;
import java.util.Optional;

/** The causes in which two scopes meet at one location. */
record SharingCauses(Trace trace) {
  /** The wrong answer's own request went to where another scope had put what it returned. */
  Optional<Cause> sharedLocation() {
    List<String> returned = trace.witness().answer().texts();
    for (TracedRequest write :
        trace.where(a -> a.wrote() && !trace.inScope(a) && a.carries(returned))) {
      for (TracedRequest read : trace.wrongReads()) {
        if (read.sameLocation(write) && !read.meaning().mayFilter()) {
          return met(write, read);
        }
      }
    }
    return Optional.empty();
  }

  /** Another scope deleted or overwrote the key that held the reader's data. */
  Optional<Cause> wipedByAnotherScope() {
    for (TracedRequest write : trace.where(a -> trace.isOwnWrite(a) && a.carriesOwnText())) {
      for (TracedRequest other :
          trace.where(a -> !trace.inScope(a) && write.before(a) && a.arrived())) {
        if (other.wipes(write)) {
          return met(write, other);
        }
        if (other.is(Action.SCRIPT) && other.call().type().writes() && other.matches(write)) {
          return byPattern(write, other);
        }
      }
    }
    return Optional.empty();
  }

  /** Why a stranger came to where the write went. */
  private Optional<Cause> met(TracedRequest write, TracedRequest stranger) {
    List<TracedRequest> lists =
        trace.where(a -> a.is(Action.LIST) && a.leadsTo(stranger) && a.matches(write));
    if (!lists.isEmpty()) {
      return byPattern(write, lists.get(0));
    }
    String both = trace.scope(write) + " and " + trace.scope(stranger);
    if (write.location().type() == Location.Type.TABLE) {
      String seen =
          both
              + " share "
              + trace.location(write)
              + ", and "
              + trace.verb(stranger)
              + " has no filter";
      return Cause.of(seen, "Filter each read by all of its ids.", write, stranger);
    }
    if (write.location().type() == Location.Type.COLLECTION) {
      String seen = both + " share one collection, and " + trace.verb(stranger) + " has no filter";
      String remedy = "Filter each read by its user, or give each user a collection.";
      return Cause.of(seen, remedy, write, stranger);
    }
    String remedy =
        "Put every id into the key, so that no two scopes give the same one: escape each id, or put its length before it.";
    return Cause.of(both + " both reach " + trace.location(write), remedy, write, stranger);
  }

  private Optional<Cause> byPattern(TracedRequest write, TracedRequest stranger) {
    String pattern =
        trace.shown(stranger.exchange().patternFor(write.location().name()).orElseThrow());
    String seen =
        "%s, sent for %s, is a pattern that also matches %s of %s"
            .formatted(pattern, trace.scope(stranger), trace.location(write), trace.scope(write));
    return Cause.of(seen, stranger.meaning().remedies().widePattern(), write, stranger);
  }
}
