package dev.recallcheck.internal.gate;

import java.util.Map;

/** The part of a user's server that a layer may touch. */
public sealed interface Fence {

  /** A numbered Redis database, which every upstream connection has already selected. */
  record RedisDatabase(int number) implements Fence {}

  /**
   * A Chroma database.
   *
   * @param headers set on every forwarded request: the host, and the credentials if there are any
   */
  record ChromaDatabase(String tenant, String database, Map<String, String> headers)
      implements Fence {
    @Override
    public String toString() {
      return tenant + "/" + database;
    }
  }

  /**
   * All of an HTTP service.
   *
   * @param headers set on every forwarded request: the host, and the credentials if there are any
   */
  record WholeService(Map<String, String> headers) implements Fence {
    @Override
    public String toString() {
      return "the whole service";
    }
  }
}
