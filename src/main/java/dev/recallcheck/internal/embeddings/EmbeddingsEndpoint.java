package dev.recallcheck.internal.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.recallcheck.internal.Daemons;
import dev.recallcheck.internal.Exhaustion;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** A loopback HTTP server with the one route {@code POST /v1/embeddings}. */
public final class EmbeddingsEndpoint implements AutoCloseable {
  private static final int MOST_BYTES = 64 << 20;
  private static final String NO_DELAY = "sun.net.httpserver.nodelay";

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool(new Daemons("embeddings"));
  private volatile @Nullable OutOfMemoryError exhaustion;

  public EmbeddingsEndpoint() {
    // The JDK's server writes the head and the body apart, which else costs 40 ms a request.
    System.getProperties().putIfAbsent(NO_DELAY, "true");
    try {
      server =
          HttpServer.create(
              new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    } catch (IOException e) {
      throw new SetupException("cannot listen on 127.0.0.1: " + e.getMessage(), e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    // Started from a daemon, so that its own thread is one and keeps no JVM alive.
    CompletableFuture.runAsync(server::start, threads).join();
  }

  /** The base URL that a client is given. */
  public URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/v1");
  }

  /** Throws if a request has filled the heap. The layer then saw an error that was not its own. */
  public void requireMemory() {
    OutOfMemoryError error = exhaustion;
    if (error != null) {
      throw Exhaustion.of(error);
    }
  }

  private void serve(HttpExchange exchange) throws IOException {
    try {
      answer(exchange);
    } catch (OutOfMemoryError e) {
      // Noted before the layer can learn of it.
      exhaustion = e;
    } finally {
      exchange.close();
    }
  }

  private static void answer(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(MOST_BYTES + 1);
    if (!exchange.getRequestURI().getPath().matches(".*/embeddings/?")) {
      send(exchange, 404, Embeddings.error("RecallCheck serves only /v1/embeddings"));
    } else if (!exchange.getRequestMethod().equals("POST")) {
      send(exchange, 405, Embeddings.error("/v1/embeddings takes POST"));
    } else if (body.length > MOST_BYTES) {
      send(exchange, 413, Embeddings.error("the request is larger than 64 MB"));
    } else {
      try {
        send(exchange, 200, Embeddings.answer(body));
      } catch (IllegalArgumentException e) {
        send(exchange, 400, Embeddings.error(String.valueOf(e.getMessage())));
      }
    }
  }

  private static void send(HttpExchange exchange, int status, JsonNode json) throws IOException {
    byte[] bytes = json.toString().getBytes(UTF_8);
    boolean bodiless = exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, bodiless ? -1 : bytes.length);
    if (!bodiless) {
      exchange.getResponseBody().write(bytes);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
