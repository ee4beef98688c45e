package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.gate.Exchange.Action;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Step;
import java.util.List;
import java.util.Optional;

/**
 * Names the likely cause of a failure. A mistake counts only if the requests show it and it can
 * lead to that anomaly: no cause is better than a wrong one.
 */
record Causes(Trace trace, FaultCauses faults) {

  static Optional<Cause> of(Contract contract, Run run, Violation violation, RunWording wording) {
    Call witness = violation.witness();
    // Among free threads, neither the order of the requests nor their senders are sure.
    if (witness == null || run.scenario().races(Step.Mode.FREE)) {
      return Optional.empty();
    }
    Trace trace = Trace.of(contract, witness, run.requests(), wording);
    FaultCauses faults = new FaultCauses(trace);
    Anomaly anomaly = violation.anomaly();
    // A read that fails in silence can lead to any wrong answer but a leak.
    Optional<Cause> unread =
        anomaly.isErrorOrHang() || anomaly == Anomaly.LEAK
            ? Optional.empty()
            : faults.swallowedRead().or(faults::deadConnection);
    return unread.or(() -> new Causes(trace, faults).of(anomaly));
  }

  private Optional<Cause> of(Anomaly anomaly) {
    SharingCauses sharing = new SharingCauses(trace);
    return switch (anomaly) {
      case LEAK -> sharing.sharedLocation();
      case LOST_WRITE ->
          sharing.wipedByAnotherScope().or(faults::swallowedFailure).or(this::interference);
      case DUPLICATE -> faults.resent().or(this::interference);
      case MISSED_EXPIRY -> faults.cutShort().or(this::noExpiry);
      case RESURRECTION, REORDER, WRONG_PART, TORN_RECORD, CORRUPTION, INCONSISTENT, INVARIANT ->
          interference();
      case STALE_READ -> staleCopy();
      case ERROR -> faults.failedRequest();
      case HANG, EARLY_EXPIRY, WRONG_SEARCH -> Optional.empty();
    };
  }

  private Optional<Cause> interference() {
    return faults.cutShort().or(this::staleCopy).or(this::staleWrite).or(this::splitWrite);
  }

  /** The wrong answer came from one server's copy of what another has changed since. */
  private Optional<Cause> staleCopy() {
    TracedRequest read = trace.last(trace::isWitness);
    if (read == null || !read.reads() || trace.any(a -> a.sameCall(read) && !a.sameServer(read))) {
      return Optional.empty();
    }
    TracedRequest fill = trace.last(a -> a.sameLocation(read) && a.arrived() && !a.reads());
    TracedRequest source =
        fill == null ? null : trace.last(a -> a.leadsTo(fill) && !a.sameServer(fill));
    if (fill == null || source == null) {
      return Optional.empty();
    }
    TracedRequest write = trace.last(a -> trace.isOwnWrite(a) && a.comesBetween(source, read));
    if (write == null) {
      return Optional.empty();
    }
    String seen =
        "the answer comes from %s in %s, a copy of what %s held before %s changed it"
            .formatted(
                trace.location(read),
                read.exchange().server(),
                source.exchange().server(),
                trace.caller(write));
    return Cause.of(seen, TracedRequest.TWO_SERVERS, source, fill, write, read);
  }

  /** A call read, another wrote there, and the first wrote as if it had not. */
  private Optional<Cause> staleWrite() {
    for (TracedRequest write : trace.where(trace::isOwnWrite)) {
      TracedRequest read = trace.last(a -> a.leadsTo(write) && a.sameLocation(write));
      boolean guarded = trace.any(watch -> watch.sameCall(write) && watch.is(Action.WATCH));
      if (read == null || !read.reads() || guarded) {
        continue;
      }
      TracedRequest other = trace.first(a -> a.comesBetween(read, write) && a.wrote());
      if (other != null) {
        String seen =
            "%s reads %s (%s) and then writes it (%s), and %s writes it in between"
                .formatted(
                    trace.caller(write),
                    trace.location(write),
                    trace.verb(read),
                    trace.verb(write),
                    trace.caller(other));
        TracedRequest flawed =
            trace.first(a -> a.leadsTo(write) && a.exchange().flaw().isPresent());
        String why = flawed == null ? "" : ": " + flawed.flaw().seen();
        return Cause.of(seen + why, write.meaning().remedies().staleWrite(), read, other, write);
      }
    }
    return Optional.empty();
  }

  /** A call made two writes, and another saw or changed the state between them. */
  private Optional<Cause> splitWrite() {
    for (TracedRequest second : trace.where(trace::isOwnWrite)) {
      for (TracedRequest first : trace.where(write -> write.wrote() && write.leadsTo(second))) {
        TracedRequest other =
            trace.first(a -> a.comesBetween(first, second) && (a.wrote() || trace.isWitness(a)));
        if (other != null) {
          String seen =
              "%s writes in two requests (%s, %s), and %s reaches %s in between"
                  .formatted(
                      trace.caller(first),
                      trace.verb(first),
                      trace.verb(second),
                      trace.caller(other),
                      trace.location(first));
          return Cause.of(seen, first.splitRemedy(second), first, other, second);
        }
      }
    }
    return Optional.empty();
  }

  /** The place that the wrong answer was read from never got an expiry, or lost it. */
  private Optional<Cause> noExpiry() {
    List<String> returned = trace.witness().answer().texts();
    return trace.wrongReads().stream()
        .filter(read -> trace.any(write -> write.sameLocation(read) && write.carries(returned)))
        .flatMap(read -> noExpiry(read).stream())
        .findFirst();
  }

  private Optional<Cause> noExpiry(TracedRequest read) {
    String remedy = read.meaning().remedies().noExpiry();
    TracedRequest set = trace.last(a -> a.arrived() && a.before(read) && a.maySetExpiryOf(read));
    for (TracedRequest write :
        trace.where(a -> a.arrived() && a.before(read) && a.sameLocation(read))) {
      if (set == null && write.wrote()) {
        return Cause.of("no request gives " + trace.location(read) + " an expiry", remedy, write);
      }
      String remover = write.meaning().expiryRemovedBy();
      if (set != null && set.before(write) && remover != null) {
        String seen = "%s takes the expiry off %s, and no later request sets one";
        return Cause.of(seen.formatted(remover, trace.location(read)), remedy, write);
      }
    }
    return Optional.empty();
  }
}
