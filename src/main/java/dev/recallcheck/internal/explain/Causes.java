package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.gate.Exchange.Action;
import dev.recallcheck.internal.gate.Meaning.Location;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.util.List;
import java.util.Optional;

/**
 * Names the likely cause of a failure. A mistake counts only if the requests show it and it can
 * lead to that anomaly: no cause is better than a wrong one.
 */
record Causes(Trace trace) {
  private static final String UNCHECKED_READ =
      "Let the error reach the caller. A read that failed is not an empty answer.";
  private static final String TWO_SERVERS =
      "No request changes two servers at once. Let one hold the truth. Mark each write in the other before it begins and after it has ended, and use a copy only if no write has begun since before the copy was read.";

  static Optional<Cause> of(Contract contract, Run run, Violation violation, RunWording wording) {
    Call witness = violation.witness();
    // Among free threads, neither the order of the requests nor their senders are sure.
    if (witness == null || run.scenario().races(Step.Mode.FREE)) {
      return Optional.empty();
    }
    Causes causes = new Causes(Trace.of(contract, witness, run.requests(), wording));
    Anomaly anomaly = violation.anomaly();
    return anomaly.compareTo(Anomaly.LEAK) > 0
        ? causes.swallowedRead().or(causes::deadConnection).or(() -> causes.of(anomaly))
        : causes.of(anomaly);
  }

  private Optional<Cause> of(Anomaly anomaly) {
    return switch (anomaly) {
      case LEAK -> sharedLocation();
      case LOST_WRITE -> wipedByAnotherScope().or(this::swallowedFailure).or(this::interference);
      case DUPLICATE -> resent().or(this::interference);
      case MISSED_EXPIRY -> cutShort().or(this::noExpiry);
      case RESURRECTION, REORDER, WRONG_PART, TORN_RECORD, CORRUPTION, INCONSISTENT ->
          interference();
      case STALE_READ -> staleCopy();
      case ERROR -> failedRequest();
      case HANG, EARLY_EXPIRY, WRONG_SEARCH -> Optional.empty();
    };
  }

  private Optional<Cause> interference() {
    return cutShort().or(this::staleCopy).or(this::staleWrite).or(this::splitWrite);
  }

  /** The wrong answer's own request went to where another scope had put what it returned. */
  private Optional<Cause> sharedLocation() {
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
  private Optional<Cause> wipedByAnotherScope() {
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
    return Cause.of(seen, TWO_SERVERS, source, fill, write, read);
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
          return Cause.of(seen, splitRemedy(first, second), first, other, second);
        }
      }
    }
    return Optional.empty();
  }

  private static String splitRemedy(TracedRequest first, TracedRequest second) {
    return first.sameServer(second) ? first.meaning().remedies().splitWrite() : TWO_SERVERS;
  }

  /** A write was carried out, its reply was lost, and it was carried out again. */
  private Optional<Cause> resent() {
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
  private Optional<Cause> cutShort() {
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
        return Cause.of(seen, splitRemedy(done, lost), done, lost);
      }
    }
    return Optional.empty();
  }

  /** The server turned down a request of the call that threw. */
  private Optional<Cause> failedRequest() {
    TracedRequest failed = trace.last(a -> trace.isWitness(a) && a.wasTurnedDown());
    return failed == null
        ? Optional.empty()
        : Cause.of(
            trace.caller(failed) + " fails since " + failed.flaw().seen(),
            failed.flaw().remedy(),
            failed);
  }

  /** The server turned a write down, and its call neither tried again nor said so. */
  private Optional<Cause> swallowedFailure() {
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
  private Optional<Cause> swallowedRead() {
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

  private String ignores(TracedRequest lost) {
    int failures = trace.where(a -> lost.isLike(a) && a.request().fault() != null).size();
    return "returns as if all were well, although its %s failed %sand was not sent again"
        .formatted(trace.verb(lost), failures > 1 ? failures + " times " : "");
  }

  /** A request on a connection that a restart has cut never comes as far as the gate. */
  private Optional<Cause> deadConnection() {
    Call read = trace.witness();
    boolean unheard =
        !read.type().writes()
            && read.answer().texts().isEmpty()
            && !trace.accesses().isEmpty()
            && !trace.any(trace::isWitness)
            && trace.wording().history().outages().stream()
                .anyMatch(outage -> outage.at().order() < read.start().order());
    String seen =
        "%s swallows an error or answers from a cache: it returns nothing, and none of its requests reached the server after that had restarted"
            .formatted(read.type().spelling());
    return unheard ? Cause.of(seen, UNCHECKED_READ) : Optional.empty();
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
