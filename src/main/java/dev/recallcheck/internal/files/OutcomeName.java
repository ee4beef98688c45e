package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Words;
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

  static OutcomeName in(Node outcome) {
    return Words.find(OutcomeName.class, outcome.text())
        .orElseThrow(
            () ->
                outcome.expected("one of ok, failed, unknown (as after a time-out) and conflict"));
  }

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
