package dev.recallcheck.internal.gate;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How one request is served: what the server is sent, if anything, and what the client gets. */
final class Relay {

  enum Trait {
    /** The client asked for no reply. */
    SILENT,
    /** A change of subscriptions, whose replies are of unknown number and end with a marker. */
    MARKED,
    /** Only a go-ahead, with the real reply still to come. */
    INTERIM,
    /** The connection ends with this reply. */
    CLOSES,
    /** A refusal that the server never gives, and so neither does the gate. */
    IMPOSSIBLE
  }

  private static final byte[] NOTHING = {};

  private final byte[] request;
  private final UnaryOperator<byte[]> edit;
  private final Set<Trait> traits;
  private final @Nullable HttpCall call;

  private Relay(
      byte[] request, UnaryOperator<byte[]> edit, Set<Trait> traits, @Nullable HttpCall call) {
    this.call = call;
    this.request = request;
    this.edit = edit;
    this.traits = traits;
  }

  static Relay forward(byte[] request) {
    return forward(request, UnaryOperator.identity());
  }

  /** Forwards the request, and gives the client what {@code edit} makes of the server's reply. */
  static Relay forward(byte[] request, UnaryOperator<byte[]> edit) {
    return new Relay(request, edit, Set.of(), null);
  }

  /** The same for an HTTP request, which the client made as {@code call}. */
  static Relay forward(HttpCall call, byte[] request, UnaryOperator<byte[]> edit) {
    return new Relay(request, edit, Set.of(), call);
  }

  /** The gate answers by itself. */
  static Relay answer(byte[] reply) {
    return forward(NOTHING, unused -> reply);
  }

  Relay with(Trait trait) {
    Set<Trait> more = EnumSet.of(trait);
    more.addAll(traits);
    return new Relay(request, edit, more, call);
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  boolean isLocal() {
    return request.length == 0;
  }

  @Nullable HttpCall call() {
    return call;
  }

  byte[] request() {
    return request;
  }

  byte[] reply(byte[] fromServer) {
    return edit.apply(fromServer);
  }

  byte[] localReply() {
    return reply(NOTHING);
  }
}
