package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.spi.Program;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Runs a server over one set of data: as a local process, or in a container. */
public abstract class ServerRunner implements AutoCloseable {
  static final Duration START_LIMIT = Duration.ofSeconds(60);
  private static final long SHORTEST_PAUSE = Duration.ofMillis(1).toNanos() / 2;
  private static final long LONGEST_PAUSE = Duration.ofMillis(50).toNanos();

  /** How long a starting server, or a stranger on its port, may keep a probe waiting. */
  private static final int PROBE_MILLIS = 1_000;

  final StartableType type;
  final Program program;

  /** Such as {@code process}. */
  final String origin;

  private final String identity = "recallcheck-" + UUID.randomUUID();

  /** Why it last failed to answer, in brackets after a space; empty if that is not known. */
  volatile String unready = "";

  /** Where it serves. This changes with every start. */
  volatile InetSocketAddress address = Sockets.loopback(0);

  ServerRunner(StartableType type, boolean persistent, String origin) {
    this.origin = origin;
    this.type = type;
    this.program = type.program(identity, persistent);
  }

  /** Starts it for the first time. If that fails, nothing is left of it. */
  final LiveServer serve(boolean pinned) {
    try {
      start();
      return type.started(this, pinned);
    } catch (RuntimeException e) {
      try (ServerRunner unused = this) {
        throw e;
      }
    }
  }

  /** Starts the stopped server over its data, and returns when it serves. */
  abstract void start();

  abstract boolean alive();

  /** The end of its log, as {@link Logs#tail} gives it. */
  abstract String log();

  /** Stops it in good order. */
  abstract void stop();

  abstract void kill();

  /** Kills it if it runs, and starts a new one without data. */
  abstract void replace();

  /** Kills it and deletes its data. */
  @Override
  public abstract void close();

  /** The folder of its data, if that is known to have no room left. */
  Optional<Path> fullFolder() {
    return Optional.empty();
  }

  final boolean serves(InetSocketAddress where) {
    try (Socket socket = Sockets.open(where)) {
      socket.setSoTimeout(PROBE_MILLIS);
      return type.serves(socket, identity);
    } catch (IOException e) {
      unready = " (" + Reasons.of(e) + ")";
      return false;
    }
  }

  /** False if it ended, or did not serve within the limit. Its address may come late. */
  final boolean awaitServing(Supplier<InetSocketAddress> where, BooleanSupplier worthWaiting) {
    long start = System.nanoTime();
    while (!serves(where.get())) {
      long waited = System.nanoTime() - start;
      if (Thread.currentThread().isInterrupted()) {
        throw new SetupException("Interrupted while " + type.title() + " was starting.");
      }
      if (waited > START_LIMIT.toNanos() || !worthWaiting.getAsBoolean()) {
        return false;
      }
      // Restarts are frequent, so the pause never adds more than a twentieth to a start.
      LockSupport.parkNanos(Math.min(LONGEST_PAUSE, Math.max(SHORTEST_PAUSE, waited / 20)));
    }
    return true;
  }
}
