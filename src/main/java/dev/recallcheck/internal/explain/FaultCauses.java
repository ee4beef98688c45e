package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.scenario.Fault;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways in which a call mishandles a fault on one of its writes. */
final class FaultCauses {
  private FaultCauses() {}

  /** A write was carried out, its reply was lost, and it was carried out again. */
  static Optional<Cause> resent(Trace trace) {
    return trace
        .where(lost -> lost.writes() && lost.request().fault() == Fault.DROP_REPLY)
        .flatMap(
            lost ->
                repeats(trace, lost)
                    .map(
                        again ->
                            new Cause(
                                "%s is sent again after its reply was lost, and the server runs both"
                                    .formatted(trace.verb(lost)),
                                "Turn off the client's retries for this write, or give the write an id so that a repeat changes nothing.",
                                lost,
                                again)))
        .findFirst();
  }

  /**
   * A write never arrived and was not sent again, after an earlier one or in a call that returned.
   */
  static Optional<Cause> cutShort(Trace trace) {
    return trace
        .where(lost -> lost.writes() && !lost.arrived() && trace.inScope(lost))
        .filter(lost -> repeats(trace, lost).findAny().isEmpty())
        .flatMap(lost -> lost.call().ok() ? swallowed(trace, lost) : half(trace, lost))
        .findFirst();
  }

  /** A call went on as if the store held nothing, because it could not read it. */
  static Optional<Cause> swallowedRead(Trace trace) {
    String remedy = "Let the error reach the caller. A read that failed is not an empty answer.";
    return trace
        .where(lost -> lost.request().fault() != null && lost.call().ok() && trace.inScope(lost))
        .filter(lost -> lost.reads() || (!lost.call().type().writes() && !lost.exchange().writes()))
        .filter(
            lost ->
                repeats(trace, lost)
                    .noneMatch(again -> again.exchange().values().equals(lost.exchange().values())))
        .findFirst()
        .map(
            lost ->
                new Cause(
                    "%s swallows an error: it returns as if all were well, although its %s failed and was not sent again"
                        .formatted(lost.call().type().spelling(), trace.verb(lost)),
                    remedy,
                    lost))
        .or(() -> onDeadConnection(trace, remedy));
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
    return unheard ? Optional.of(new Cause(seen, remedy, List.of())) : Optional.empty();
  }

  private static Stream<Access> repeats(Trace trace, Access lost) {
    return trace
        .where(again -> again.sameCall(lost) && lost.before(again) && again.arrived())
        .filter(
            again ->
                again.sameLocation(lost) && again.exchange().name().equals(lost.exchange().name()));
  }

  private static Stream<Cause> swallowed(Trace trace, Access lost) {
    // A later write may be the same one by other means.
    return trace.any(
            later ->
                later.sameCall(lost)
                    && lost.before(later)
                    && later.carries(lost.call().operation().texts()))
        ? Stream.empty()
        : Stream.of(
            new Cause(
                "%s returns as if all were well, although its %s failed and was not sent again"
                    .formatted(lost.call().type().spelling(), trace.verb(lost)),
                "Let the error reach the caller. A call that returns has promised its effect.",
                lost));
  }

  private static Stream<Cause> half(Trace trace, Access lost) {
    return trace.last(done -> done.wrote() && done.sameCall(lost) && done.before(lost)).stream()
        .map(
            done ->
                new Cause(
                    "%s writes in several requests, and the fault falls between its %s and its %s"
                        .formatted(
                            lost.call().type().spelling(), trace.verb(done), trace.verb(lost)),
                    done.exchange().remedies().splitWrite(),
                    done,
                    lost));
  }
}
