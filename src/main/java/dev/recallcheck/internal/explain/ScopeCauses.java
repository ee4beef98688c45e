package dev.recallcheck.internal.explain;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways in which one conversation or user reaches the data of another. */
final class ScopeCauses {
  /** These read one field, so that their key may well be meant for everyone. */
  private static final Set<String> BY_FIELD = Set.of("HGET", "HMGET", "HEXISTS", "JSON.GET");

  /** Each star multiplies the time that a match may take. */
  private static final int MOST_STARS = 3;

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
                    .filter(read -> read.sameTarget(write) && !BY_FIELD.contains(read.verb()))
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
                                : scriptPattern(trace, write, other)))
        .findFirst();
  }

  private static boolean wipes(Access other, Access write) {
    return other.verb().matches("DEL|UNLINK")
        ? (other.payload() + " ").contains(" " + write.target() + " ")
        : other.verb().matches("SET|P?SETEX") && other.sameTarget(write) && other.wrote();
  }

  /** What a script does is hidden, but its key is not. */
  private static Stream<Cause> scriptPattern(Trace trace, Access write, Access script) {
    String glob = script.target().replaceAll("\\*+", "*");
    String pattern = Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
    boolean matches =
        script.verb().startsWith("EVAL")
            && script.call().type().writes()
            && !script.sameTarget(write)
            && glob.chars().filter(c -> c == '*').count() <= MOST_STARS
            && write.target().matches(pattern);
    return matches ? Stream.of(byPattern(trace, write, script.target(), script)) : Stream.empty();
  }

  private static Stream<Cause> met(Trace trace, Access write, Access stranger) {
    String both = trace.scope(write) + " and " + trace.scope(stranger);
    if (stranger.onCollection()) {
      return stranger.payload().matches("(?s).*\"(where|ids)\"\\s*:\\s*[{\\[]\\s*\".*")
          ? Stream.empty()
          : Stream.of(
              new Cause(
                  both + " share one collection, and " + trace.verb(stranger) + " has no filter",
                  "Filter each read by its user, or give each user a collection.",
                  write,
                  stranger));
    }
    if (stranger.isHttp()) {
      // The scope may be in a header or in the body.
      return Stream.empty();
    }
    return Stream.of(
        trace
            .where(scan -> scan.sameCall(stranger) && scan.before(stranger))
            .filter(scan -> scan.verb().equals("KEYS") || scan.verb().equals("SCAN"))
            .filter(
                scan -> String.valueOf(scan.request().exchange().reply()).contains(write.target()))
            .findFirst()
            .map(scan -> byPattern(trace, write, scan.payload(), scan))
            .orElseGet(
                () ->
                    new Cause(
                        both + " both reach " + trace.target(write),
                        "Put every id into the key, so that no two scopes give the same one: escape each id, or put its length before it.",
                        write,
                        stranger)));
  }

  private static Cause byPattern(Trace trace, Access write, String pattern, Access stranger) {
    return new Cause(
        "%s, sent for %s, is a pattern that also matches %s of %s"
            .formatted(
                trace.shown(pattern),
                trace.scope(stranger),
                trace.target(write),
                trace.scope(write)),
        "Name the keys exactly, or escape * ? [ ] and \\ in each id and end it with a separator that no id holds.",
        write,
        stranger);
  }
}
