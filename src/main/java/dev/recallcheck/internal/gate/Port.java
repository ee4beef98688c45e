package dev.recallcheck.internal.gate;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A loopback port that stands in for the server. No connection to the server is shared between
 * clients. Thread-safe.
 */
public final class Port implements AutoCloseable {
  private static final int BACKLOG = 512;

  private final ServerSocket listener;
  private final Upstream upstream;
  private final Traffic traffic;
  private final ClockShift shift;
  private final Meter meter;
  private final Set<Link> links = new HashSet<>();
  private final CompletableFuture<Boolean> deaf = new CompletableFuture<>();

  private Port(ServerSocket listener, Upstream upstream, Traffic traffic, ClockShift shift) {
    this.listener = listener;
    this.upstream = upstream;
    this.traffic = traffic;
    this.meter = new Meter(traffic::overflowed);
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
      var loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      var listener = new ServerSocket(0, BACKLOG, loopback);
      Port port = new Port(listener, upstream, traffic, shift);
      Threads.run(port::accept);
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
    return meter.served();
  }

  /** The first framing problem or fence refusal, as a clause for an error message. */
  public @Nullable String trouble() {
    return meter.trouble();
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
    List<Link> open;
    synchronized (links) {
      open = List.copyOf(links);
    }
    int count = 0;
    for (Link link : open) {
      count += link.cut() ? 1 : 0;
    }
    long deadline = System.nanoTime() + Link.DRAIN_NANOS;
    open.forEach(link -> link.close(deadline));
    return count;
  }

  /** Stops listening, then does as {@link #sever} does. */
  @Override
  public void close() {
    stopListening();
    // The kernel takes connections for as long as a thread is inside accept().
    deaf.join();
    sever();
  }

  /** Closes it under a layer that may go on reconnecting, and lets nobody else have its number. */
  public void cutOff() {
    stopListening();
    deaf.join();
    ReservedPorts.add(new InetSocketAddress(listener.getInetAddress(), number()));
    sever();
  }

  /** The thread that gets a connection serves it, so that its client waits for no other. */
  private void accept() {
    Link link;
    boolean succeeded = false;
    try {
      link = new Link(listener.accept(), upstream, dialect(), traffic, meter, this::forget);
      synchronized (links) {
        links.add(link);
      }
      Threads.run(this::accept);
      succeeded = true;
    } catch (IOException | RuntimeException e) {
      if (!listener.isClosed()) {
        meter.stop("the gate could not accept a connection: " + e.getMessage());
      }
      return;
    } finally {
      if (!succeeded) {
        stopListening();
        deaf.complete(true);
      }
    }
    link.serve();
  }

  private Dialect dialect() {
    Fence fence = upstream.fence();
    return switch (upstream.protocol()) {
      case RESP ->
          new RespDialect(
              fence == null ? null : new RedisFence((Fence.RedisDatabase) fence), shift, meter);
      case HTTP -> new HttpDialect(route(fence), fence, number());
    };
  }

  private BiFunction<HttpCall, byte[], Relay> route(@Nullable Fence fence) {
    if (fence instanceof Fence.ChromaDatabase database) {
      return new ChromaFence(database, meter)::relay;
    }
    Map<String, String> headers = HttpDialect.headers(fence);
    return (call, body) ->
        call.forward(call.target(), call.head().set(headers), body, UnaryOperator.identity());
  }

  private void forget(Link link) {
    synchronized (links) {
      links.remove(link);
    }
  }

  private void stopListening() {
    try {
      listener.close();
    } catch (IOException e) {
      meter.report("the gate could not close its port: " + e.getMessage());
    }
  }
}
