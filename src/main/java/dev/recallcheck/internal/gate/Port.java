package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.Daemons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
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

  /** Each reserved number takes a descriptor, so the oldest is given up. */
  private static final int MOST_RESERVED = 128;

  private static final Deque<Socket> RESERVED = new ArrayDeque<>();

  /** All ports share their threads, since hundreds of ports open every second. */
  static final Executor THREADS =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), new Daemons("gate"));

  final Upstream upstream;
  final Traffic traffic;
  final Problems problems;
  final AtomicLong served = new AtomicLong();
  final Set<ClientConnection> connections = ConcurrentHashMap.newKeySet();
  volatile int mostRead = Integer.MAX_VALUE;
  private final ServerSocket listener;
  private final ClockShift shift;
  private final CompletableFuture<Boolean> acceptEnded = new CompletableFuture<>();

  private Port(Upstream upstream, Traffic traffic, ClockShift shift) throws IOException {
    this.listener =
        new ServerSocket(0, BACKLOG, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    this.upstream = upstream;
    this.traffic = traffic;
    this.problems = new Problems(traffic::overflowed);
    this.shift = shift;
  }

  /** Listens on a fresh port of 127.0.0.1. */
  public static Port open(Upstream upstream, Traffic traffic, ClockShift shift) {
    try {
      Port port = new Port(upstream, traffic, shift);
      THREADS.execute(port::accept);
      return port;
    } catch (IOException e) {
      throw new UncheckedIOException("cannot listen on 127.0.0.1: " + e.getMessage(), e);
    }
  }

  public int number() {
    return listener.getLocalPort();
  }

  /** Has each later connection take in so many bytes at a time, to test a wire on split ones. */
  public void readAtMost(int bytes) {
    mostRead = bytes;
  }

  /** How many replies it has delivered, moves or not. */
  public long served() {
    return served.get();
  }

  /** The first framing problem or fence refusal, as a clause for an error message. */
  public @Nullable String trouble() {
    return problems.first.get();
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
      count += connection.inFlight.cut() ? 1 : 0;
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

  /**
   * Closes it under a layer that may go on reconnecting, and would then write into whichever run or
   * program got its number next.
   */
  public void cutOff() {
    stopAccepting();
    reserve(listener.getLocalSocketAddress());
    sever();
  }

  /** A socket that is bound and does not listen refuses connections, as a closed port does. */
  private static synchronized void reserve(SocketAddress address) {
    try {
      if (RESERVED.size() == MOST_RESERVED) {
        RESERVED.remove().close();
      }
      Socket holder = new Socket();
      RESERVED.add(holder);
      holder.setReuseAddress(true);
      holder.bind(address);
    } catch (IOException ignored) {
      // Somebody has taken the number in this instant, which nothing can undo.
    }
  }

  /** The thread that gets a connection serves it, so that its client waits for no other. */
  private void accept() {
    ClientConnection connection;
    boolean succeeded = false;
    try {
      Socket client = listener.accept();
      connection = new ClientConnection(this, client, shift);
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
