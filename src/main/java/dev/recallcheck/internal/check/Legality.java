package dev.recallcheck.internal.check;

/** Whether the contract allows a history; undecided if the budget ran out. */
public enum Legality {
  LEGAL,
  ILLEGAL,
  UNDECIDED
}
