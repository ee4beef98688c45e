package dev.recallcheck.adapter;

/**
 * Refuses a write because another client's write got in its way, and promises that nothing changed.
 * The contract must allow that with {@code conflicts: true}.
 */
public class ConflictException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ConflictException(String message) {
    super(message);
  }

  /** Passes on the layer's own exception, such as a failed optimistic lock. */
  public ConflictException(Throwable cause) {
    super(cause.getMessage(), cause);
  }
}
