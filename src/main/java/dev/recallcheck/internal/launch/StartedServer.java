package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/** A server that we started, and so may wipe, restart and kill. */
public abstract class StartedServer implements LiveServer {
  private final ServerRunner runner;

  private volatile boolean closed;

  protected StartedServer(ServerRunner runner) {
    this.runner = runner;
  }

  /** Its title and, if known, its version. */
  protected abstract String name();

  /** Empties the running server; false if it is better replaced. */
  protected abstract boolean empty() throws IOException;

  /** Called while the server still runs, before it is stopped in good order or else killed. */
  protected void beforeEnd(boolean orderly) {}

  protected abstract void afterReplace();

  protected final boolean alive() {
    return !closed && runner.alive();
  }

  /** Its port, if that is one of 127.0.0.1. */
  protected final OptionalInt loopbackPort() {
    int port = runner.address.getPort();
    return runner.address.equals(Sockets.loopback(port))
        ? OptionalInt.of(port)
        : OptionalInt.empty();
  }

  /** Its own address, past the gate, until it is next started. */
  final URI directUrl() {
    URI local = url(runner.address.getPort());
    return URI.create(local.toString().replace(Sockets.LOOPBACK, runner.address.getHostString()));
  }

  public final SetupException failure(String action, IOException e) {
    return new SetupException(
        "Cannot " + action + " in " + type().title() + ": " + Reasons.of(e), e);
  }

  @Override
  public final ServerType type() {
    return runner.type;
  }

  @Override
  public final String description() {
    return name() + " (" + runner.origin + ")";
  }

  @Override
  public final boolean owned() {
    return true;
  }

  @Override
  public final Socket connect() throws IOException {
    if (closed) {
      throw new IOException("The " + type() + " server is closed");
    }
    // Loopback answers at once, and a socket that once had a time limit polls before every read.
    return Sockets.open(runner.address, 0);
  }

  @Override
  public final synchronized void clean() {
    requireOpen();
    try {
      // The port of a dead server may be somebody else's by now.
      if (runner.alive() && empty()) {
        return;
      }
    } catch (IOException ignored) {
      // It died, or a layer left it stuck.
    }
    renew();
  }

  @Override
  public synchronized void requireSound() {
    requireOpen();
    Optional<Path> full = runner.fullFolder();
    if (full.isPresent()) {
      throw new SetupException("the disk of the " + type() + " server is full, at " + full.get());
    }
    try {
      // Its port closes at once, while its exit takes a moment to be seen.
      connect().close();
      if (runner.alive()) {
        return;
      }
    } catch (IOException ignored) {
      // It has ended.
    }
    throw new SetupException(
        "the " + type() + " server ended during a scenario. Its log ends:" + runner.log());
  }

  @Override
  public final synchronized void renew() {
    requireOpen();
    runner.replace();
    afterReplace();
  }

  @Override
  public final synchronized void restart() {
    requireOpen();
    beforeEndIfAlive(true);
    runner.stop();
    runner.start();
  }

  @Override
  public final synchronized void kill() {
    requireOpen();
    beforeEndIfAlive(false);
    runner.kill();
    runner.start();
  }

  @Override
  public final synchronized void close() {
    if (!closed) {
      closed = true;
      try (runner) {
        beforeEndIfAlive(false);
      }
    }
  }

  private void beforeEndIfAlive(boolean orderly) {
    if (runner.alive()) {
      beforeEnd(orderly);
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new SetupException("The " + type() + " server is closed.");
    }
  }
}
