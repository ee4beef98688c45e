package dev.recallcheck.internal.model;

/** What a place holds. Each memory has its own kind, with equality by value. */
public interface PlaceContent {
  @SuppressWarnings("ClassInitializationDeadlock") // Only this line ever makes one.
  PlaceContent EMPTY = new Empty();

  default boolean isEmpty() {
    return this instanceof Empty;
  }

  /** How many parts of it a search copies and hashes at each step, beyond the usual. */
  default int size() {
    return 0;
  }

  record Empty() implements PlaceContent {}
}
