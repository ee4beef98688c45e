package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Fence;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A server that we started, and so may wipe, restart and kill. */
abstract class OwnServer implements LiveServer {
  private final Runner runner;
  private volatile boolean closed;

  OwnServer(Runner runner) {
    this.runner = runner;
  }

  /** Empties the running server; false if it is better replaced. */
  abstract boolean empty() throws IOException;

  /** Called while the server still runs, before it is stopped or killed. */
  void beforeEnd() {}

  /** Asks it to stop, where that is faster than the signal that follows. */
  void askToStop() {}

  abstract void afterReplace();

  final boolean alive() {
    return !closed && runner.alive();
  }

  final InetSocketAddress address() {
    return runner.address();
  }

  final String origin() {
    return runner.origin();
  }

  @Override
  public final boolean owned() {
    return true;
  }

  @Override
  public final @Nullable Fence fence() {
    return null;
  }

  @Override
  public final Socket connect() throws IOException {
    if (closed) {
      throw new IOException("The " + type() + " server is closed");
    }
    return Sockets.openOwn(runner.address());
  }

  @Override
  public final synchronized void clean() {
    requireOpen();
    boolean emptied;
    try {
      // The port of a dead server may be somebody else's by now.
      emptied = runner.alive() && empty();
    } catch (IOException e) {
      // It died, or a layer left it stuck.
      emptied = false;
    }
    if (!emptied) {
      renew();
    }
  }

  @Override
  public final synchronized void requireSound() {
    requireOpen();
    Optional<Path> full = runner.fullFolder();
    if (full.isPresent()) {
      throw new SetupException("the disk of the " + type() + " server is full, at " + full.get());
    }
    try {
      // Its port closes at once, while its exit takes a moment to be seen.
      connect().close();
    } catch (IOException e) {
      throw ended();
    }
    if (!runner.alive()) {
      throw ended();
    }
  }

  private SetupException ended() {
    return new SetupException(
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
    if (runner.alive()) {
      beforeEnd();
      askToStop();
    }
    runner.stop();
    runner.start();
  }

  @Override
  public final synchronized void kill() {
    requireOpen();
    if (runner.alive()) {
      beforeEnd();
    }
    runner.kill();
    runner.start();
  }

  @Override
  public final synchronized void close() {
    if (!closed) {
      closed = true;
      try (runner) {
        if (runner.alive()) {
          beforeEnd();
        }
      }
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new SetupException("The " + type() + " server is closed.");
    }
  }
}
