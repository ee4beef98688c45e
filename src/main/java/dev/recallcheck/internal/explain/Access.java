package dev.recallcheck.internal.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.scenario.Fault;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a request of a call did to the store, as far as that can be told from outside.
 *
 * @param target the Redis key, the Chroma collection or the HTTP resource; empty if there is none
 */
record Access(Request request, Call call, String target) {
  private static final Pattern COLLECTION = Pattern.compile("^\\S*/collections/[0-9a-f-]{36}(?=/)");

  private static final Pattern LOCK = Pattern.compile("(?is)SETNX .*|SET .* NX( [EP]X \\d+)?");

  static Access of(Request request, Call call) {
    Exchange exchange = request.exchange();
    byte[] key = exchange.key();
    if (key != null) {
      return new Access(request, call, new String(key, UTF_8));
    }
    Matcher collection = COLLECTION.matcher(exchange.payload());
    String resource = exchange.payload().startsWith("/") ? exchange.payload().split(" ", 2)[0] : "";
    return new Access(request, call, collection.find() ? collection.group() : resource);
  }

  /** The closing reads share one step, and the calls of a bulk write another. */
  static boolean isOf(Call call, Request request) {
    return call.step() == request.step()
        && call.start().order() <= request.order()
        && request.order() <= call.end().order();
  }

  String verb() {
    return request.exchange().verb();
  }

  String payload() {
    return request.exchange().payload();
  }

  boolean isHttp() {
    return verb().contains(" ");
  }

  boolean onCollection() {
    return COLLECTION.matcher(payload()).find();
  }

  boolean reads() {
    return request.exchange().reads() && !verb().equals("WATCH") && !target.isEmpty();
  }

  /** Whether it surely asks for a change of data. Taking a lock is none. */
  boolean writes() {
    if (!call.type().writes() || target.isEmpty() || request.exchange().reads()) {
      return false;
    }
    boolean storesText =
        carries(call.operation().texts()) && !verb().matches("(?i).*(search|query|embed).*");
    return storesText || (request.exchange().writes() && !LOCK.matcher(payload()).matches());
  }

  /** Whether it is a write that reached the server, and that the server did not turn down. */
  boolean wrote() {
    String reply = String.valueOf(request.exchange().reply());
    boolean failed = isHttp() ? reply.matches("(?s)[45].*") : reply.startsWith("(error)");
    // HSET answers 0 when it only overwrites.
    boolean declined = request.exchange().declined() && !verb().equals("HSET");
    return writes() && arrived() && !failed && !declined;
  }

  boolean arrived() {
    return request.fault() == null || request.fault() == Fault.DROP_REPLY;
  }

  /** Whether it holds the token of one of these texts. */
  boolean carries(List<String> texts) {
    return texts.stream()
        .filter(Token::isIn)
        .map(text -> Pattern.compile("(?<![a-z0-9])" + Token.of(text) + "(?![a-z0-9])"))
        .anyMatch(token -> token.matcher(payload()).find());
  }

  boolean before(Access other) {
    return request.order() < other.request.order();
  }

  boolean sameCall(Access other) {
    return call.equals(other.call);
  }

  boolean sameTarget(Access other) {
    return !target.isEmpty() && target.equals(other.target);
  }
}
