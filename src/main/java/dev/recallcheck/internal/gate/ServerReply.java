package dev.recallcheck.internal.gate;

import java.io.IOException;
import java.util.function.Consumer;

/** A reply on its way to the client. Only one on a request's own connection may be unfinished. */
@FunctionalInterface
public interface ServerReply {

  /** What has come so far, as a whole message. */
  byte[] message();

  default boolean isWhole() {
    return true;
  }

  /** Whether the client's connection ends with it. */
  default boolean closes() {
    return false;
  }

  /** Reads on until it ends or the time is up. */
  default void gather(long nanos) throws IOException {}

  /**
   * Passes it on as it comes, until it ends.
   *
   * @param onGrowth is given {@link #message} anew, for as long as people could be shown more
   */
  default void stream(Consumer<byte[]> client, Consumer<byte[]> onGrowth) throws IOException {
    client.accept(message());
  }
}
