package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.scenario.Fault;
import java.util.List;
import java.util.Optional;

/** The ways in which a call mishandles a fault on one of its writes. */
final class FaultCauses {
  private FaultCauses() {}

  /** A write was carried out, its reply was lost, and it was carried out again. */
  static Optional<Cause> resent(Trace trace) {
    for (Access lost : trace.where(a -> a.writes() && a.request().fault() == Fault.DROP_REPLY)) {
      List<Access> repeats = repeats(trace, lost);
      if (!repeats.isEmpty()) {
        return Cause.of(
            trace.verb(lost) + " is sent again after its reply was lost, and the server runs both",
            "Turn off the client's retries for this write, or give the write an id so that a repeat changes nothing.",
            lost,
            repeats.get(0));
      }
    }
    return Optional.empty();
  }

  /**
   * A write never arrived and was not sent again, after an earlier one or in a call that returned.
   */
  static Optional<Cause> cutShort(Trace trace) {
    return trace.where(lost -> lost.writes() && !lost.arrived() && trace.inScope(lost)).stream()
        .filter(lost -> repeats(trace, lost).isEmpty())
        .map(lost -> lost.call().ok() ? swallowedWrite(trace, lost) : halfWritten(trace, lost))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** A call went on as if the store held nothing, because it could not read it. */
  static Optional<Cause> swallowedRead(Trace trace) {
    String remedy = "Let the error reach the caller. A read that failed is not an empty answer.";
    for (Access lost : trace.where(a -> a.request().fault() != null && a.call().ok())) {
      boolean read = lost.reads() || (!lost.call().type().writes() && !lost.exchange().writes());
      List<String> values = lost.exchange().values();
      if (read
          && trace.inScope(lost)
          && repeats(trace, lost).stream().noneMatch(a -> a.exchange().values().equals(values))) {
        String seen =
            lost.call().type().spelling() + " swallows an error: it " + ignores(trace, lost);
        return Cause.of(seen, remedy, lost);
      }
    }
    return onDeadConnection(trace, remedy);
  }

  /** A request on a connection that a restart has cut never comes as far as the gate. */
  private static Optional<Cause> onDeadConnection(Trace trace, String remedy) {
    Call read = trace.witness();
    boolean unheard =
        !read.type().writes()
            && read.answer().texts().isEmpty()
            && !trace.accesses().isEmpty()
            && !trace.any(access -> access.call().equals(read))
            && trace.wording().history().outages().stream()
                .anyMatch(outage -> outage.at().order() < read.start().order());
    String seen =
        "%s swallows an error or answers from a cache: it returns nothing, and none of its requests reached the server after that had restarted"
            .formatted(read.type().spelling());
    return unheard ? Cause.of(seen, remedy) : Optional.empty();
  }

  private static List<Access> repeats(Trace trace, Access lost) {
    String name = lost.exchange().name();
    return trace.where(
        again ->
            lost.leadsTo(again)
                && again.arrived()
                && again.sameLocation(lost)
                && again.exchange().name().equals(name));
  }

  private static Optional<Cause> swallowedWrite(Trace trace, Access lost) {
    // A later write may be the same one by other means.
    if (trace.any(later -> lost.leadsTo(later) && later.carries(lost.call().operation().texts()))) {
      return Optional.empty();
    }
    return Cause.of(
        lost.call().type().spelling() + " " + ignores(trace, lost),
        "Let the error reach the caller. A call that returns has promised its effect.",
        lost);
  }

  private static String ignores(Trace trace, Access lost) {
    return "returns as if all were well, although its %s failed and was not sent again"
        .formatted(trace.verb(lost));
  }

  private static Optional<Cause> halfWritten(Trace trace, Access lost) {
    Access done = trace.last(write -> write.wrote() && write.leadsTo(lost)).orElse(null);
    if (done == null) {
      return Optional.empty();
    }
    String seen =
        "%s writes in several requests, and the fault falls between its %s and its %s"
            .formatted(lost.call().type().spelling(), trace.verb(done), trace.verb(lost));
    return Cause.of(seen, done.exchange().remedies().splitWrite(), done, lost);
  }
}
