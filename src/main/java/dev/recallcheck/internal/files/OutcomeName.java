package dev.recallcheck.internal.files;

import dev.recallcheck.internal.model.Outcome;

/** How a history file spells the {@code outcome} of a call. */
enum OutcomeName {
  OK,
  /** It had no effect, and is nobody's fault. */
  FAILED,
  UNKNOWN,
  REJECTED,
  THREW,
  HUNG;

  static OutcomeName of(Outcome outcome) {
    if (outcome instanceof Outcome.Ok) {
      return OK;
    }
    if (outcome instanceof Outcome.Unknown) {
      return UNKNOWN;
    }
    if (outcome instanceof Outcome.Rejected) {
      return REJECTED;
    }
    return outcome instanceof Outcome.Threw ? THREW : HUNG;
  }
}
