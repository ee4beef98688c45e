package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Exchange.Action;
import dev.recallcheck.internal.gate.Meaning;
import dev.recallcheck.internal.gate.Meaning.Location;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a request of a call did to the store, as far as that can be told from outside. */
record TracedRequest(Request request, Call call, Meaning meaning) {

  static final String TWO_SERVERS =
      "No request changes two servers at once. Let one hold the truth. Mark each write in the other before it begins and after it has ended, and use a copy only if no write has begun since before the copy was read.";

  static Stream<TracedRequest> of(Call call, List<Request> requests, History history) {
    return requests.stream()
        .filter(request -> isOf(call, request, history))
        .map(request -> new TracedRequest(request, call, request.exchange().meaning()));
  }

  /**
   * The closing reads share one step, and the calls of a bulk write another. A call with an unknown
   * outcome lasts beyond the start of its repeat.
   */
  static boolean isOf(Call call, Request request, History history) {
    return spans(call, request)
        && (!(call.outcome() instanceof Outcome.Unknown)
            || history.calls().stream()
                .noneMatch(
                    later ->
                        spans(later, request) && later.start().order() > call.start().order()));
  }

  private static boolean spans(Call call, Request request) {
    return call.step() == request.step()
        && call.start().order() <= request.order()
        && request.order() <= call.end().order();
  }

  Exchange exchange() {
    return request.exchange();
  }

  /** Only for a request that is known to have one, as each read and each write is. */
  Location location() {
    return Objects.requireNonNull(meaning.location());
  }

  boolean is(Action action) {
    return exchange().action() == action;
  }

  boolean reads() {
    return is(Action.READ) && meaning.location() != null;
  }

  /** Whether it surely asks for a change of data. Taking a lock is none. */
  boolean writes() {
    if (!call.type().writes() || meaning.location() == null || exchange().reads()) {
      return false;
    }
    return (carriesOwnText() && !is(Action.SEARCH)) || (exchange().writes() && !is(Action.LOCK));
  }

  /** Whether it is a write, or the commit of one. */
  boolean changes() {
    return writes() || (is(Action.COMMIT) && meaning.location() != null);
  }

  /** Whether it is a write that reached the server, and that the server did not turn down. */
  boolean wrote() {
    return switch (exchange().ending()) {
      case PENDING, DONE, DONE_WITH_ZERO -> writes() && arrived();
      case NOTHING, LOCKED, REJECTED, FAILED -> false;
    };
  }

  /** Whether the server answered with an error whose reason is known. */
  boolean wasTurnedDown() {
    return (exchange().failed() || exchange().ending() == Exchange.Ending.REJECTED)
        && exchange().flaw().isPresent();
  }

  Meaning.Flaw flaw() {
    return exchange().flaw().orElseThrow();
  }

  /** How to make this write and a later one of its call take effect together. */
  String splitRemedy(TracedRequest later) {
    return sameServer(later) ? meaning.remedies().splitWrite() : TWO_SERVERS;
  }

  boolean arrived() {
    return request.fault() == null || request.fault() == Fault.DROP_REPLY;
  }

  /** Whether it holds the token of one of these texts. */
  boolean carries(List<String> texts) {
    return texts.stream()
        .filter(Token::isIn)
        .map(text -> Pattern.compile("(?<![a-z0-9])" + Token.of(text) + "(?![a-z0-9])"))
        .anyMatch(token -> exchange().values().stream().anyMatch(token.asPredicate()));
  }

  boolean carriesOwnText() {
    return carries(call.operation().texts());
  }

  boolean wipes(TracedRequest write) {
    return is(Action.DELETE)
        ? sameServer(write) && exchange().reach().contains(write.location().name())
        : is(Action.OVERWRITE) && sameLocation(write) && wrote();
  }

  /** Whether it holds a pattern that reaches the location of the write. */
  boolean matches(TracedRequest write) {
    return sameServer(write) && exchange().patternFor(write.location().name()).isPresent();
  }

  /** A script may be given the name of the location as a mere value. */
  boolean maySetExpiryOf(TracedRequest read) {
    String name = read.location().name();
    return meaning.maySetExpiry()
        && sameServer(read)
        && (sameLocation(read) || exchange().values().stream().anyMatch(v -> v.contains(name)));
  }

  boolean isRepeatedBy(TracedRequest again) {
    return before(again) && again.arrived() && isLike(again);
  }

  /** Whether the same call sent the two, and asked the same of the same location. */
  boolean isLike(TracedRequest other) {
    return sameCall(other)
        && sameLocation(other)
        && other.exchange().name().equals(exchange().name());
  }

  /** Whether another call sent it in between the two, to the location of the first. */
  boolean comesBetween(TracedRequest first, TracedRequest last) {
    return !sameCall(first) && sameLocation(first) && first.before(this) && before(last);
  }

  boolean before(TracedRequest other) {
    return request.order() < other.request.order();
  }

  /** Whether the same call sent it before the other. */
  boolean leadsTo(TracedRequest other) {
    return sameCall(other) && before(other);
  }

  boolean sameCall(TracedRequest other) {
    return call.equals(other.call);
  }

  boolean sameServer(TracedRequest other) {
    return exchange().server().equals(other.exchange().server());
  }

  boolean sameLocation(TracedRequest other) {
    return sameServer(other)
        && meaning.location() != null
        && location().equals(other.meaning.location());
  }
}
