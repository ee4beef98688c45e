package dev.recallcheck.frameworks;

import dev.recallcheck.adapter.Context;

/** Builds a framework's object for one client of one scenario. */
@FunctionalInterface
public interface Opener<T> {
  /**
   * The object is closed afterwards if it is {@link AutoCloseable}. Give any other resource, such
   * as a pool of connections, to {@link Context#closing}.
   */
  T open(Context context) throws Exception;
}
