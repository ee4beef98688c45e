package dev.recallcheck.internal.files;

import dev.recallcheck.internal.model.Outcome;

/** How a history file spells the {@code outcome} of a call. */
enum OutcomeName {
  OK,
  /** It had no effect, and is nobody's fault. */
  FAILED,
  UNKNOWN,
  REJECTED,
  CONFLICT,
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
    if (outcome instanceof Outcome.Conflict conflict) {
      return conflict.underFault() ? FAILED : CONFLICT;
    }
    return outcome instanceof Outcome.Threw ? THREW : HUNG;
  }
}
