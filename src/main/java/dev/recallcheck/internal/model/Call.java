package dev.recallcheck.internal.model;

/**
 * An operation as it ran.
 *
 * @param step the id of the step that made it, or {@link #CLOSING}
 * @param instance which instance of the layer served it; a reopen makes a new one
 * @param end for an unknown outcome, when its effect had landed if it ever would
 */
public record Call(
    int step,
    int client,
    int instance,
    Operation operation,
    Outcome outcome,
    Moment start,
    Moment end) {

  /** The step of the reads that end every scenario. */
  public static final int CLOSING = -1;

  public OperationType type() {
    return operation.type();
  }

  public boolean ok() {
    return outcome instanceof Outcome.Ok;
  }

  /** Whether it was refused as a conflict. */
  public boolean conflicted() {
    return outcome instanceof Outcome.Conflict;
  }

  /** Whether the layer is at fault, whatever the state. */
  public boolean threwOrHung() {
    return outcome instanceof Outcome.Threw || outcome instanceof Outcome.Hung;
  }

  /** What it returned; nothing unless it is ok. */
  public Answer answer() {
    return outcome instanceof Outcome.Ok ok ? ok.answer() : Answer.DONE;
  }

  public boolean before(Call other) {
    return end.order() < other.start.order();
  }

  public boolean overlaps(Call other) {
    return !before(other) && !other.before(this);
  }

  public Call doing(Operation other) {
    return new Call(step, client, instance, other, outcome, start, end);
  }

  public Call starting(Moment newStart) {
    return new Call(step, client, instance, operation, outcome, newStart, end);
  }

  public Call ending(Outcome newOutcome, Moment newEnd) {
    return new Call(step, client, instance, operation, newOutcome, start, newEnd);
  }
}
