package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.gate.Exchange.Action;
import dev.recallcheck.internal.gate.Exchange.Location;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways in which one scope reaches the data of another. */
final class ScopeCauses {
  private ScopeCauses() {}

  /** The wrong answer's own request went to where another scope had put what it returned. */
  static Optional<Cause> leak(Trace trace) {
    List<String> returned = trace.witness().answer().texts();
    return trace
        .where(write -> write.wrote() && !trace.inScope(write) && write.carries(returned))
        .flatMap(
            write ->
                trace
                    .where(read -> read.call().equals(trace.witness()) && read.reads())
                    .filter(read -> read.sameLocation(write) && !read.exchange().mayFilter())
                    .flatMap(read -> met(trace, write, read)))
        .findFirst();
  }

  /** Another scope deleted or overwrote the key that held the reader's data. */
  static Optional<Cause> loss(Trace trace) {
    return trace
        .where(write -> write.wrote() && trace.inScope(write))
        .filter(write -> write.carries(write.call().operation().texts()))
        .flatMap(
            write ->
                trace
                    .where(other -> !trace.inScope(other) && write.before(other) && other.arrived())
                    .flatMap(
                        other ->
                            wipes(other, write)
                                ? met(trace, write, other)
                                : byScript(trace, write, other)))
        .findFirst();
  }

  private static boolean wipes(Access other, Access write) {
    return other.is(Action.DELETE)
        ? other.exchange().reach().contains(write.location().orElseThrow().name())
        : other.is(Action.OVERWRITE) && other.sameLocation(write) && other.wrote();
  }

  private static Stream<Cause> byScript(Trace trace, Access write, Access other) {
    return other.is(Action.SCRIPT) && other.call().type().writes()
        ? byPattern(trace, write, other)
        : Stream.empty();
  }

  /** The likeliest reason why a stranger came to where the write went comes first. */
  private static Stream<Cause> met(Trace trace, Access write, Access stranger) {
    String both = trace.scope(write) + " and " + trace.scope(stranger);
    Cause shared =
        write.location().orElseThrow().type() == Location.Type.COLLECTION
            ? new Cause(
                both + " share one collection, and " + trace.verb(stranger) + " has no filter",
                "Filter each read by its user, or give each user a collection.",
                write,
                stranger)
            : new Cause(
                both + " both reach " + trace.location(write),
                "Put every id into the key, so that no two scopes give the same one: escape each id, or put its length before it.",
                write,
                stranger);
    Stream<Cause> listed =
        trace
            .where(list -> list.is(Action.LIST) && list.sameCall(stranger) && list.before(stranger))
            .flatMap(list -> byPattern(trace, write, list));
    return Stream.concat(listed, Stream.of(shared));
  }

  private static Stream<Cause> byPattern(Trace trace, Access write, Access stranger) {
    return stranger.exchange().patternFor(write.location().orElseThrow()).stream()
        .map(
            pattern ->
                new Cause(
                    "%s, sent for %s, is a pattern that also matches %s of %s"
                        .formatted(
                            trace.shown(pattern),
                            trace.scope(stranger),
                            trace.location(write),
                            trace.scope(write)),
                    stranger.exchange().remedies().widePattern(),
                    write,
                    stranger));
  }
}
