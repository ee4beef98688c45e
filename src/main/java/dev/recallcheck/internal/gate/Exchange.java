package dev.recallcheck.internal.gate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One request through the gate, and in time its reply. Compared by identity. */
public interface Exchange {

  /** How long the server may keep a request waiting for another client. */
  enum Block {
    NEVER,
    FOR_A_TIME,
    FOR_EVER
  }

  /**
   * The request on one short line for people, such as {@code GET chat:alice} or {@code POST upsert
   * {"ids":["a"]}}. An EXEC lists the commands that it runs. Not escaped; holds no credentials.
   */
  String request();

  /**
   * The reply on one short line, such as {@code [m1, m2]} or {@code 200 {}}; null until it came.
   */
  @Nullable String reply();

  /** The command, or the HTTP method and path. */
  String verb();

  /** The first Redis key that the request names, if any. */
  byte @Nullable [] key();

  /** The Redis keys that it is known to name, each byte as one character. */
  default List<String> keys() {
    return List.of();
  }

  /** What it asks for, without its keys and values: the same each time that one line sends it. */
  default String shape() {
    return verb();
  }

  default Block blocks() {
    return Block.NEVER;
  }

  /** The whole numbers in a short reply, any of which could be a time left. */
  default List<Long> numbers() {
    return List.of();
  }

  /** Whether the reply is one of Redis's errors. */
  default boolean failed() {
    return false;
  }

  /** Whether the reply means "not now", as a taken lock does: nil, 0, or HTTP 409, 423 or 429. */
  boolean declined();

  /** Whether the server ever refuses such a request. */
  boolean refusable();

  /** Whether it surely changes nothing. */
  boolean reads();

  /** Whether it surely asks for a change. A script may be neither this nor a read. */
  boolean writes();

  /** Whether the two surely give the same replies and leave the same data in either order. */
  boolean commutesWith(Exchange other);

  /** A hash of the whole reply, without HTTP headers; 0 until it came. */
  int replyHash();

  /** The request's arguments, or its path and body, as text and cut at 4,000 characters. */
  String payload();
}
