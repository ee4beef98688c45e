package dev.recallcheck.internal.check;

/** A search's answer. */
enum Legality {
  LEGAL,
  ILLEGAL,
  UNDECIDED
}
