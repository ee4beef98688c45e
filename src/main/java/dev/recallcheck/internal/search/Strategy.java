package dev.recallcheck.internal.search;

/**
 * A source of scenarios. A search asks its strategies in their order, begins again with the first
 * whenever one has run something, and ends when none has anything left.
 */
interface Strategy {
  /** Runs what it has next, and says whether it had anything. */
  boolean runNext(Search search);
}
