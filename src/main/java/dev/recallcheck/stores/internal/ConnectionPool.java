package dev.recallcheck.stores.internal;

import java.io.Closeable;
import java.io.IOException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

/**
 * Lends each calling thread a connection of its own. It has no thread, and never repeats a call:
 * after a broken connection nobody knows whether the server acted.
 */
public final class ConnectionPool<C extends Closeable> implements AutoCloseable {
  private final Supplier<? extends C> connect;
  private final Deque<C> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  /** Work done on a borrowed connection. */
  public interface Work<C, T, E extends Exception> {
    T on(C connection) throws E;
  }

  public ConnectionPool(Supplier<? extends C> connect) {
    this.connect = connect;
  }

  public <T, E extends Exception> T use(Work<C, T, E> work) throws E {
    if (closed) {
      throw new IllegalStateException("this memory is closed");
    }
    C spare = idle.pollFirst();
    C connection = spare != null ? spare : connect.get();
    boolean healthy = false;
    try {
      T result = work.on(connection);
      healthy = true;
      return result;
    } finally {
      giveBack(connection, healthy);
    }
  }

  @Override
  public void close() {
    closed = true;
    discardIdle();
  }

  private void giveBack(C connection, boolean healthy) {
    if (healthy) {
      idle.addFirst(connection);
    } else {
      discard(connection);
    }
    // Whatever broke one connection, a restart for instance, has probably broken the others.
    if (!healthy || closed) {
      discardIdle();
    }
  }

  private void discardIdle() {
    for (C connection = idle.pollFirst(); connection != null; connection = idle.pollFirst()) {
      discard(connection);
    }
  }

  private static void discard(Closeable connection) {
    try {
      connection.close();
    } catch (IOException | RuntimeException ignored) {
      // A broken connection may fail to close, which must not hide why it broke.
    }
  }
}
