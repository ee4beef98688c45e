package dev.recallcheck.internal.launch;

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

/**
 * One database on a user's server. It is borrowed while it is empty, and marked as taken. Only what
 * the check has made is ever erased, and anything else that turns up there stops the check.
 */
public abstract class BorrowedServer implements LiveServer {

  /** The server understood us and said no. The message says what to change. */
  protected static final class Refused extends IOException {
    private static final long serialVersionUID = 1L;

    public Refused(String message) {
      super(message);
    }
  }

  private final ServerUrl url;

  private final Set<Socket> connections =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private boolean borrowed;
  private volatile boolean closing;
  private volatile @Nullable String denial;
  private @Nullable ExitHook onExit;

  protected BorrowedServer(ServerUrl url) {
    this.url = url;
  }

  /** Has the server of a new connection expect a TLS handshake, if it does not from the start. */
  protected void askForTls(Socket socket) throws IOException {}

  /** Makes a new connection ready for use. */
  protected void logIn(Socket socket) throws IOException {}

  /**
   * Marks the database as taken. If it is not free, throws a {@link Refused} and changes nothing.
   */
  protected abstract void take() throws IOException;

  /** Throws a {@link Refused} if somebody else has used the database since it was taken. */
  protected abstract void audit() throws IOException;

  /** Erases what the check has made, and if {@code last} its mark too. */
  protected abstract void erase(boolean last) throws IOException;

  /** The refusal of a database that has the mark of a check, which is given in words. */
  protected static Refused taken(Object database, String mark) {
    return new Refused(
        ("database %s is in use by another check. Give each check a database of its own. If that"
                + " check was killed, remove %s and the data that it left")
            .formatted(database, mark));
  }

  protected static Refused notEmpty(Object database, String what, String where) {
    return new Refused(
        "database %s is not empty (%s), and was left as it is. Name an empty one %s"
            .formatted(database, what, where));
  }

  protected static Refused intruded(Object database, String what) {
    return new Refused(
        ("database %s holds data that the check did not make (%s), which was left as it is."
                + " Another program uses the database, or the layer reaches it by an address of its"
                + " own and not by the one in its context")
            .formatted(database, what));
  }

  protected static Refused emptied(Object database) {
    return new Refused("somebody else has emptied database " + database + " during the check");
  }

  @Override
  public final ServerType type() {
    return url.form().type();
  }

  protected final ServerUrl url() {
    return url;
  }

  /** Until this has succeeded, nothing deletes anything. */
  final synchronized LiveServer borrow() {
    try {
      take();
    } catch (IOException e) {
      disconnectAll();
      String hint =
          e instanceof Refused ? "" : ". Check the host, the port, and whether the server uses TLS";
      throw new SetupException(
          "Cannot use the %s server at %s: %s%s.".formatted(type(), url, url.explain(e), hint));
    }
    borrowed = true;
    // Data left by an interrupted run would make the next one refuse the database.
    onExit = new ExitHook(this::closeOnExit);
    return this;
  }

  /** Has no cause, since one could quote the secret. */
  public final SetupException failure(String action, IOException e) {
    return new SetupException(
        "Cannot %s on the %s server at %s: %s.".formatted(action, type(), url, url.explain(e)));
  }

  @Override
  public final Socket connect() throws IOException {
    if (closing) {
      throw new IOException("The " + type() + " server is closed");
    }
    return open();
  }

  /** A connection for our own use, which is to be had even while the server is handed back. */
  protected final Socket open() throws IOException {
    Socket socket = url.open(this::askForTls);
    try {
      socket.setSoTimeout(Sockets.CONNECT_MILLIS);
      logIn(socket);
      socket.setSoTimeout(0);
    } catch (IOException e) {
      socket.close();
      throw e;
    }
    connections.add(socket);
    return socket;
  }

  /** Throws once the database has been handed back, since nothing may be claimed in it then. */
  protected final void requireBorrowed() throws IOException {
    if (!borrowed) {
      throw new IOException("the check has ended");
    }
  }

  @Override
  public final synchronized void clean() {
    denial = null;
    try {
      requireBorrowed();
      erase(false);
    } catch (IOException e) {
      throw failure("erase the check's data", e);
    }
    requireAlone();
  }

  @Override
  public synchronized void requireAlone() {
    try {
      audit();
    } catch (IOException e) {
      throw failure("go on", e);
    }
  }

  /** Notes that the layer was denied what a server that we start would have done. */
  public final void denied(String problem) {
    if (denial == null) {
      denial = problem;
    }
  }

  @Override
  public final void requireSound() {
    String problem = denial;
    if (problem != null) {
      String advice =
          ". A scenario then failed, which may be no fault of the layer. Check it without a URL";
      throw failure("judge the layer", new Refused(problem + advice));
    }
  }

  @Override
  public final synchronized void close() {
    if (!borrowed) {
      return;
    }
    try {
      // A layer that is still running must not write after the last erasure.
      closing = true;
      disconnectAll();
      erase(true);
    } catch (IOException e) {
      throw failure("erase the check's data", e);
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
      // Nobody is left to tell, and the next run will say that the database is taken.
    }
  }

  private void disconnectAll() {
    List.copyOf(connections).forEach(Sockets::closeQuietly);
  }
}
