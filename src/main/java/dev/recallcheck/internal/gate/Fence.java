package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.servers.chroma.ChromaFence;
import dev.recallcheck.internal.servers.chroma.ChromaWire;
import dev.recallcheck.internal.wires.http.HttpWire;
import dev.recallcheck.internal.wires.resp.RespWire;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of a user's server that a layer may touch. */
public sealed interface Fence {

  /** Going, with all of this file. */
  static Wire wire(Protocol protocol, @Nullable Fence fence) {
    if (fence instanceof RedisDatabase redis) {
      return new RespWire(redis.number(), redis.borrower());
    }
    if (fence instanceof ChromaDatabase chroma) {
      return new ChromaFence(
          chroma.tenant(), chroma.database(), chroma.headers(), chroma.borrower());
    }
    if (fence instanceof WholeService service) {
      return new HttpWire(service.headers());
    }
    return protocol == Protocol.RESP ? new RespWire() : new ChromaWire();
  }

  /** Whoever has borrowed a database, and so knows what in it is the check's own. */
  interface Borrower {
    /** Notes that the layer was denied what a server of its own would have done. */
    default void denied(String problem) {}
  }

  /** The borrower of a Redis database. */
  interface RedisBorrower extends Borrower, RespWire.Borrower {
    @Override
    default void denied(String problem) {}

    /**
     * Makes what the command would create the check's own.
     *
     * @return why it must not be sent, to follow "refused"; null if it may be
     */
    @Nullable String claim(List<byte[]> command) throws IOException;
  }

  /** The borrower of a Chroma database. */
  interface ChromaBorrower extends Borrower, ChromaFence.Borrower {
    @Override
    default void denied(String problem) {}

    /** Makes a collection's name the check's own, unless somebody else has such a collection. */
    boolean claim(String collection) throws IOException;

    default boolean owns(String collection) {
      return true;
    }

    /** What the layer has done with list metadata since the database was last emptied. */
    default ListMetadata lists() {
      return new ListMetadata();
    }
  }

  /** A numbered Redis database, which every upstream connection has already selected. */
  record RedisDatabase(int number, RedisBorrower borrower) implements Fence {}

  /**
   * A Chroma database.
   *
   * @param headers set on every forwarded request: the host, and the credentials if there are any
   */
  record ChromaDatabase(
      String tenant, String database, Map<String, String> headers, ChromaBorrower borrower)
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
