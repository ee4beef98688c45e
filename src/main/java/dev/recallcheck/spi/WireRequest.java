package dev.recallcheck.spi;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Framing} says of one request. A read or a write is one move of a race, and can meet
 * a fault. It is immutable.
 *
 * <pre>{@code
 * WireRequest.read("GET", "chat:alice");
 * WireRequest.write("SET", "chat:alice hello").refusedBy("ERROR out of memory\n".getBytes(UTF_8));
 * WireRequest.handshake("HELLO");
 * }</pre>
 */
public final class WireRequest {
  private enum Kind {
    READ,
    WRITE,
    HANDSHAKE,
    ONE_WAY
  }

  private final Kind kind;
  private final String name;
  private final String details;
  private final byte @Nullable [] refusal;

  private WireRequest(Kind kind, String name, String details, byte @Nullable [] refusal) {
    this.kind = kind;
    this.name = Objects.requireNonNull(name, "name");
    this.details = Objects.requireNonNull(details, "details");
    this.refusal = refusal;
  }

  /**
   * A request that surely changes nothing.
   *
   * @param name what sort of request it is, without any of its keys and values
   * @param details its keys and values, as a trace is to show them
   */
  public static WireRequest read(String name, String details) {
    return new WireRequest(Kind.READ, name, details, null);
  }

  /** The same for a request that may change data, or of which you do not know. */
  public static WireRequest write(String name, String details) {
    return new WireRequest(Kind.WRITE, name, details, null);
  }

  /**
   * A request that the client sends by itself, such as a login or a heartbeat. It passes straight
   * through, since a replay must not depend on how many of them there are.
   */
  public static WireRequest handshake(String name) {
    return new WireRequest(Kind.HANDSHAKE, name, "", null);
  }

  /** A request that the server never answers. It passes straight through. */
  public static WireRequest oneWay(String name) {
    return new WireRequest(Kind.ONE_WAY, name, "", null);
  }

  /**
   * The same request, which the fault {@code refuse} answers with these bytes. They must be an
   * error that the server itself could give, and after which nothing has changed.
   */
  public WireRequest refusedBy(byte[] reply) {
    return new WireRequest(kind, name, details, reply.clone());
  }

  /** What sort of request it is. */
  public String name() {
    return name;
  }

  /** Its keys and values. */
  public String details() {
    return details;
  }

  /** Whether it is a {@link #read}. */
  public boolean isRead() {
    return kind == Kind.READ;
  }

  /** Whether it is a {@link #write}. */
  public boolean isWrite() {
    return kind == Kind.WRITE;
  }

  /** False if it is {@link #oneWay}. */
  public boolean isAnswered() {
    return kind != Kind.ONE_WAY;
  }

  /** What {@link #refusedBy} was given. */
  public Optional<byte[]> refusal() {
    return Optional.ofNullable(refusal).map(byte[]::clone);
  }
}
