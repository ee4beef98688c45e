package dev.recallcheck.internal.explain;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The ways in which a Redis key is left without an expiry. */
final class ExpiryCauses {
  /** A script may set one too, and so may the end of a request that is too long to be kept. */
  private static final Pattern MAY_EXPIRE =
      Pattern.compile(
          "(?is)\\b(H?P?EXPIRE(AT)?|[HMP]?SETEX|H?GETEX|[EP]X(AT)?|KEEPTTL|EVAL\\w*|FCALL)\\b|^.{3900}");

  private static final Pattern CLEARS =
      Pattern.compile("(?:^|^EXEC \\[|; )(SET|GETSET|DEL|UNLINK|PERSIST) ");

  private ExpiryCauses() {}

  static Optional<Cause> noExpiry(Trace trace) {
    return trace
        .where(read -> read.call().equals(trace.witness()) && read.reads() && !read.isHttp())
        .filter(
            read -> trace.any(w -> w.sameTarget(read) && w.carries(read.call().answer().texts())))
        .flatMap(read -> onKey(trace, read).stream())
        .findFirst();
  }

  private static Optional<Cause> onKey(Trace trace, Access read) {
    List<Access> touches =
        trace
            .where(a -> a.arrived() && a.before(read) && a.payload().contains(read.target()))
            .toList();
    int unexpiring = touches.size();
    while (unexpiring > 0 && !MAY_EXPIRE.matcher(touches.get(unexpiring - 1).payload()).find()) {
      unexpiring--;
    }
    List<Access> since =
        touches.subList(unexpiring, touches.size()).stream()
            .filter(a -> a.sameTarget(read) && !a.reads())
            .toList();
    String remedy =
        "Set the expiry together with each write: SET with EX, or EXPIRE in the same MULTI or script.";
    if (unexpiring == 0) {
      return since.stream()
          .filter(Access::wrote)
          .findFirst()
          .map(
              write ->
                  new Cause(
                      "no request gives " + trace.target(read) + " an expiry", remedy, write));
    }
    return since.stream()
        .flatMap(
            write ->
                CLEARS
                    .matcher(write.payload())
                    .results()
                    .map(
                        command ->
                            new Cause(
                                "%s takes the expiry off %s, and no later request sets one"
                                    .formatted(command.group(1), trace.target(read)),
                                remedy,
                                write)))
        .findFirst();
  }
}
