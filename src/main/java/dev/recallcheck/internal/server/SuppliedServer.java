package dev.recallcheck.internal.server;

import dev.recallcheck.internal.ExitHook;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.net.Socket;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** One database on a user's server, borrowed while it is empty and handed back so. */
abstract class SuppliedServer implements LiveServer {

  /** The server understood us and said no. The message says what to change. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    Refusal(String message) {
      super(message);
    }
  }

  private final ServerUrl url;

  private final Set<Socket> connections =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private boolean borrowed;
  private @Nullable ExitHook onExit;

  SuppliedServer(ServerUrl url) {
    this.url = url;
  }

  /** Makes a new connection ready for use. */
  abstract void prepare(Socket socket) throws IOException;

  /** Throws a {@link Refusal} if the database holds data, and changes nothing. */
  abstract void requireEmpty() throws IOException;

  abstract void empty() throws IOException;

  final ServerUrl url() {
    return url;
  }

  /** Until this has succeeded, nothing deletes anything. */
  final synchronized LiveServer borrow() {
    try {
      requireEmpty();
    } catch (IOException e) {
      disconnectAll();
      String hint =
          e instanceof Refusal ? "" : ". Check the host, the port, and whether the server uses TLS";
      throw new SetupException(
          "Cannot use the %s server at %s: %s%s.".formatted(kind(), url, url.explain(e), hint));
    }
    borrowed = true;
    // Data left by an interrupted run would make the next one refuse the database.
    onExit = new ExitHook(this::closeOnExit);
    return this;
  }

  /** Has no cause, since one could quote the secret. */
  final SetupException failure(String action, IOException e) {
    return new SetupException(
        "Cannot %s on the %s server at %s: %s.".formatted(action, kind(), url, url.explain(e)));
  }

  @Override
  public final Socket connect() throws IOException {
    Socket socket = url.open();
    try {
      socket.setSoTimeout(Sockets.CONNECT_MILLIS);
      prepare(socket);
      socket.setSoTimeout(0);
    } catch (IOException e) {
      socket.close();
      throw e;
    }
    connections.add(socket);
    return socket;
  }

  @Override
  public final boolean owned() {
    return false;
  }

  @Override
  public final synchronized void clean() {
    if (!borrowed) {
      throw new SetupException("The " + kind() + " server is closed.");
    }
    try {
      empty();
    } catch (IOException e) {
      throw failure("empty the database", e);
    }
  }

  @Override
  public final synchronized void close() {
    if (!borrowed) {
      return;
    }
    try {
      // A layer that is still running must not write after the last clean.
      disconnectAll();
      clean();
    } finally {
      borrowed = false;
      disconnectAll();
      Objects.requireNonNull(onExit).close();
    }
  }

  private void closeOnExit() {
    try {
      close();
    } catch (SetupException ignored) {
      // Nobody is left to tell, and the next run will say that the database is not empty.
    }
  }

  private void disconnectAll() {
    List<Socket> open;
    synchronized (connections) {
      open = List.copyOf(connections);
    }
    open.forEach(Sockets::closeQuietly);
  }
}
