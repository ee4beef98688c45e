package dev.recallcheck.internal.model;

/** How a call ended. */
public sealed interface Outcome {

  /** It returned, and so promised its effect. */
  record Ok(Answer answer) implements Outcome {}

  /** The layer refused the input, and promises no effect. */
  record Rejected(String message) implements Outcome {}

  /**
   * The layer refused a write because of another writer, and promises no effect.
   *
   * @param underFault whether a fault may be the cause, so that it takes no other writer
   */
  record Conflict(String message, boolean underFault) implements Outcome {}

  /** A fault hit it: it may or may not have taken effect. */
  record Unknown(String message) implements Outcome {}

  /** It threw, with no fault to blame. */
  record Threw(String message) implements Outcome {}

  /** It never ended. */
  record Hung() implements Outcome {}
}
