package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Exchange.Action;
import dev.recallcheck.internal.gate.Exchange.Location;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.scenario.Fault;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a request of a call did to the store, as far as that can be told from outside. */
record Access(Request request, Call call, Optional<Location> location) {

  Access(Request request, Call call) {
    this(request, call, request.exchange().location());
  }

  /** The closing reads share one step, and the calls of a bulk write another. */
  static boolean isOf(Call call, Request request) {
    return call.step() == request.step()
        && call.start().order() <= request.order()
        && request.order() <= call.end().order();
  }

  Exchange exchange() {
    return request.exchange();
  }

  boolean is(Action action) {
    return exchange().action() == action;
  }

  boolean reads() {
    return is(Action.READ) && location.isPresent();
  }

  /** Whether it surely asks for a change of data. Taking a lock is none. */
  boolean writes() {
    if (!call.type().writes() || location.isEmpty() || exchange().reads()) {
      return false;
    }
    boolean storesText = carries(call.operation().texts()) && !is(Action.SEARCH);
    return storesText || (exchange().writes() && !is(Action.LOCK));
  }

  /** Whether it is a write that reached the server, and that the server did not turn down. */
  boolean wrote() {
    return switch (exchange().ending()) {
      case PENDING, DONE, DONE_WITH_ZERO -> writes() && arrived();
      case NOTHING, LOCKED, REJECTED, FAILED -> false;
    };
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

  boolean before(Access other) {
    return request.order() < other.request.order();
  }

  /** Whether the same call sent it before the other. */
  boolean leadsTo(Access other) {
    return sameCall(other) && before(other);
  }

  boolean sameCall(Access other) {
    return call.equals(other.call);
  }

  boolean sameLocation(Access other) {
    return location.isPresent() && location.equals(other.location);
  }
}
