package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.gate.Exchange.Action;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.scenario.Fault;
import java.util.List;
import java.util.Optional;

/** The causes in which a request fails, and the layer responds wrongly. */
record FaultCauses(Trace trace) {
  private static final String UNCHECKED_READ =
      "Let the error reach the caller. A read that failed is not an empty answer.";

  /** A write was carried out, its reply was lost, and it was carried out again. */
  Optional<Cause> resent() {
    for (TracedRequest lost :
        trace.where(a -> a.changes() && a.request().fault() == Fault.DROP_REPLY)) {
      TracedRequest again = trace.first(lost::isRepeatedBy);
      if (again != null) {
        String seen =
            lost.is(Action.COMMIT)
                ? "the transaction is run again after the reply to its "
                    + trace.verb(lost)
                    + " was lost, and both take effect"
                : trace.verb(lost)
                    + " is sent again after its reply was lost, and the server runs both";
        String remedy =
            "Turn off the client's retries for this write, or give the write an id so that a repeat changes nothing.";
        return Cause.of(seen, remedy, lost, again);
      }
    }
    return Optional.empty();
  }

  /** A write never arrived and was not sent again, in a call that returned or after another. */
  Optional<Cause> cutShort() {
    for (TracedRequest lost : trace.where(a -> a.changes() && !a.arrived() && trace.inScope(a))) {
      if (trace.any(lost::isRepeatedBy)) {
        continue;
      }
      String name = lost.call().type().spelling();
      // A later write may be the same one by other means.
      if (lost.call().ok() && !trace.any(a -> lost.leadsTo(a) && a.carriesOwnText())) {
        String remedy =
            "Let the error reach the caller. A call that returns has promised its effect.";
        return Cause.of(name + " " + ignores(lost), remedy, lost);
      }
      TracedRequest done = trace.last(write -> write.wrote() && write.leadsTo(lost));
      if (!lost.call().ok() && done != null) {
        String seen =
            "%s writes in several requests, and the fault falls between its %s and its %s"
                .formatted(name, trace.verb(done), trace.verb(lost));
        return Cause.of(seen, done.splitRemedy(lost), done, lost);
      }
    }
    return Optional.empty();
  }

  /** The server turned down a request of the call that threw. */
  Optional<Cause> failedRequest() {
    TracedRequest failed = trace.last(a -> trace.isWitness(a) && a.wasTurnedDown());
    return failed == null
        ? Optional.empty()
        : Cause.of(
            trace.caller(failed) + " fails since " + failed.flaw().seen(),
            failed.flaw().remedy(),
            failed);
  }

  /** The server turned a write down, and its call neither tried again nor said so. */
  Optional<Cause> swallowedFailure() {
    for (TracedRequest failed :
        trace.where(
            a ->
                a.wasTurnedDown()
                    && a.call().ok()
                    && a.call().type().writes()
                    && trace.inScope(a))) {
      if (!trace.any(later -> failed.leadsTo(later) && later.wrote())) {
        String seen =
            "%s returns as if all were well, although %s"
                .formatted(trace.caller(failed), failed.flaw().seen());
        return Cause.of(seen, failed.flaw().remedy(), failed);
      }
    }
    return Optional.empty();
  }

  /** A call went on as if the store held nothing, because it could not read it. */
  Optional<Cause> swallowedRead() {
    for (TracedRequest lost : trace.where(a -> a.request().fault() != null && a.call().ok())) {
      boolean read = lost.reads() || (!lost.call().type().writes() && !lost.exchange().writes());
      List<String> values = lost.exchange().values();
      boolean again = trace.any(a -> lost.isRepeatedBy(a) && a.exchange().values().equals(values));
      if (read && trace.inScope(lost) && !again) {
        String seen = lost.call().type().spelling() + " swallows an error: it " + ignores(lost);
        return Cause.of(seen, UNCHECKED_READ, lost);
      }
    }
    return Optional.empty();
  }

  /** A request on a connection that a restart has cut never comes as far as the gate. */
  Optional<Cause> deadConnection() {
    Call read = trace.witness();
    boolean unheard =
        !read.type().writes()
            && read.answer().texts().isEmpty()
            && !trace.requests().isEmpty()
            && !trace.any(trace::isWitness)
            && trace.wording().history().outages().stream()
                .anyMatch(outage -> outage.at().order() < read.start().order());
    String seen =
        "%s swallows an error or answers from a cache: it returns nothing, and none of its requests reached the server after that had restarted"
            .formatted(read.type().spelling());
    return unheard ? Cause.of(seen, UNCHECKED_READ) : Optional.empty();
  }

  private String ignores(TracedRequest lost) {
    int failures = trace.where(a -> lost.isLike(a) && a.request().fault() != null).size();
    return "returns as if all were well, although its %s failed %sand was not sent again"
        .formatted(trace.verb(lost), failures > 1 ? failures + " times " : "");
  }
}
