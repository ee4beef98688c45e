package dev.recallcheck.internal.gate;

import org.jspecify.annotations.Nullable;

/** One request through the gate, and in time its reply. Compared by identity. */
public interface Exchange {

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
