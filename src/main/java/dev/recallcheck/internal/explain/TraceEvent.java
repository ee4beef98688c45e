package dev.recallcheck.internal.explain;

import java.util.List;

/**
 * One row of a timeline.
 *
 * @param client 0 for an interlude, which has none
 * @param reply the answer to a request, or how a call ended; empty if there is none
 * @param minor whether the short form of a finding does without a line for it
 * @param marked whether it is the wrong answer, or a request that shows the likely cause
 * @param states what the model says that the memory may hold afterwards
 */
public record TraceEvent(
    Type type,
    int client,
    String text,
    String reply,
    boolean minor,
    boolean marked,
    List<State> states) {

  public enum Type {
    CALL,
    /** A call that is no step of its own: the repeat of a failed read, or a closing read. */
    EXTRA_CALL,
    REQUEST,

    /** A request that is shown whole, since a cut would change what it says. */
    STATEMENT,

    /** A fault that fell on the request before it. */
    FAULT,
    RETURN,
    /** A clock move, or a fault between calls. */
    INTERLUDE;

    /** Whether it counts as one of a finding's steps. */
    public boolean numbered() {
      return this != EXTRA_CALL && !isRequest() && this != RETURN;
    }

    public boolean isRequest() {
      return this == REQUEST || this == STATEMENT;
    }

    public boolean calls() {
      return this == CALL || this == EXTRA_CALL;
    }
  }

  /** The contents that one place, such as a record, may have. */
  public record State(String place, List<String> choices) {}
}
