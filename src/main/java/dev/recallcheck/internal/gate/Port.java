package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.Daemons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A loopback port that stands in for the server. No connection to the server is shared between
 * clients. Thread-safe.
 */
public final class Port implements AutoCloseable {
  private static final int BACKLOG = 512;

  /** All ports share their threads, since hundreds of ports open every second. */
  static final Executor THREADS =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), new Daemons("gate"));

  final Upstream upstream;
  final Traffic traffic;
  final Problems problems;
  final AtomicLong served = new AtomicLong();
  private final ServerSocket listener;
  private final ClockShift shift;
  private final Set<ClientConnection> connections = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<Boolean> acceptEnded = new CompletableFuture<>();

  private Port(ServerSocket listener, Upstream upstream, Traffic traffic, ClockShift shift) {
    this.listener = listener;
    this.upstream = upstream;
    this.traffic = traffic;
    this.problems = new Problems(traffic::overflowed);
    this.shift = shift;
  }

  /**
   * Listens on a fresh port of 127.0.0.1.
   *
   * @param shift how the time that the layer sees differs from the server's
   * @throws UncheckedIOException if no port can be had
   */
  public static Port open(Upstream upstream, Traffic traffic, ClockShift shift) {
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      ServerSocket listener = new ServerSocket(0, BACKLOG, loopback);
      Port port = new Port(listener, upstream, traffic, shift);
      THREADS.execute(port::accept);
      return port;
    } catch (IOException e) {
      throw new UncheckedIOException("cannot listen on 127.0.0.1: " + e.getMessage(), e);
    }
  }

  public int number() {
    return listener.getLocalPort();
  }

  /** How many replies it has delivered, moves or not. */
  public long served() {
    return served.get();
  }

  /** The first framing problem or fence refusal, as a clause for an error message. */
  public @Nullable String trouble() {
    return problems.first();
  }

  /**
   * Closes both sides of every open connection, and keeps listening. It interrupts threads parked
   * in {@link Traffic}, and waits up to 2 s for the server to answer what it was already sent, so
   * that no effect lands later. A callback may call it, and so it does not wait for {@link
   * Traffic#ended}.
   *
   * @return how many connections this call closed
   */
  public int sever() {
    List<ClientConnection> open = List.copyOf(connections);
    int count = 0;
    for (ClientConnection connection : open) {
      count += connection.cut() ? 1 : 0;
    }
    long deadline = System.nanoTime() + ClientConnection.DRAIN_NANOS;
    open.forEach(connection -> connection.close(deadline));
    return count;
  }

  /** Stops listening, then does as {@link #sever} does. */
  @Override
  public void close() {
    stopAccepting();
    sever();
  }

  /** Closes it under a layer that may go on reconnecting, and lets nobody else have its number. */
  public void cutOff() {
    stopAccepting();
    ReservedPorts.add(new InetSocketAddress(listener.getInetAddress(), number()));
    sever();
  }

  /** The thread that gets a connection serves it, so that its client waits for no other. */
  private void accept() {
    ClientConnection connection;
    boolean succeeded = false;
    try {
      Socket client = listener.accept();
      connection =
          new ClientConnection(this, client, upstream.wire().codec(number(), shift, problems));
      connections.add(connection);
      THREADS.execute(this::accept);
      succeeded = true;
    } catch (IOException | RuntimeException e) {
      if (!listener.isClosed()) {
        problems.stop("the gate could not accept a connection: " + e.getMessage());
      }
      return;
    } finally {
      if (!succeeded) {
        stopListening();
        acceptEnded.complete(true);
      }
    }
    connection.serve();
  }

  void forget(ClientConnection connection) {
    connections.remove(connection);
  }

  private void stopAccepting() {
    stopListening();
    // The kernel takes connections for as long as a thread is inside accept().
    acceptEnded.join();
  }

  private void stopListening() {
    try {
      listener.close();
    } catch (IOException e) {
      problems.report("the gate could not close its port: " + e.getMessage());
    }
  }
}
