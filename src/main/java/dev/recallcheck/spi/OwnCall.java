package dev.recallcheck.spi;

import dev.recallcheck.adapter.Caller;

/**
 * One call of an {@link OwnOperation}, as its model and the layer are given it. Only RecallCheck
 * implements this interface, and later versions may add methods to it.
 *
 * <pre>{@code
 * (chat, call) -> chat.removeAt(call.user(), call.session(), call.argument())
 * }</pre>
 *
 * @param <T> the type of its argument
 */
public interface OwnCall<T> {
  /** Who makes it. */
  Caller caller();

  /** The caller's user. */
  default String user() {
    return caller().user();
  }

  /** The caller's session. In long-term memory that needs the feature {@code SESSIONS}. */
  String session();

  /** The id of the record, under {@link Scope#RECORD}. */
  String id();

  /** A new text to store, if the operation is declared {@link OwnOperation#withText}. */
  String text();

  /** A value of the operation's arbitrary, if it has one. */
  T argument();
}
