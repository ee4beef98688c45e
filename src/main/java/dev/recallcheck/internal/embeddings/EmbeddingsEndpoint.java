package dev.recallcheck.internal.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.recallcheck.internal.Daemons;
import dev.recallcheck.internal.FullHeap;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.CharacterCodingException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A loopback HTTP server with the one route {@code POST /v1/embeddings}. */
public final class EmbeddingsEndpoint implements AutoCloseable {
  private static final int MOST_BYTES = FileType.REQUEST.bytes();
  private static final int BACKLOG = 512;
  private static final String NO_DELAY = "sun.net.httpserver.nodelay";

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool(new Daemons("embeddings"));
  private final AtomicLong uses = new AtomicLong();
  private volatile @Nullable SetupException failure;

  public EmbeddingsEndpoint() {
    // The JDK's server writes the head and the body apart, which else costs 40 ms a request.
    System.getProperties().putIfAbsent(NO_DELAY, "true");
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      server = HttpServer.create(new InetSocketAddress(loopback, 0), BACKLOG);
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

  /** How many requests it has answered with vectors. */
  public long uses() {
    return uses.get();
  }

  /** Throws if a request was too much for it. The layer then saw an error that was not its own. */
  public void requireMemory() {
    if (failure != null) {
      throw failure;
    }
  }

  private void serve(HttpExchange exchange) throws IOException {
    try {
      answer(exchange);
    } catch (OutOfMemoryError e) {
      // Noted before the layer can learn of it.
      failure = FullHeap.of(e);
    } catch (RuntimeException e) {
      failure = new SetupException("RecallCheck's embedder endpoint failed: " + e, e);
    } finally {
      exchange.close();
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(MOST_BYTES + 1);
    if (!exchange.getRequestURI().getPath().matches(".*/embeddings/?")) {
      send(exchange, 404, Embeddings.error("RecallCheck serves only /v1/embeddings"));
    } else if (!exchange.getRequestMethod().equals("POST")) {
      send(exchange, 405, Embeddings.error("/v1/embeddings takes POST"));
    } else if (body.length > MOST_BYTES) {
      failure =
          new SetupException(
              "the layer sent the embedder a request of more than 64 MB, which is past its limit");
      send(exchange, 413, Embeddings.error("the request is larger than 64 MB"));
    } else {
      try {
        JsonNode vectors = Embeddings.answer(Documents.text(body));
        uses.incrementAndGet();
        send(exchange, 200, vectors);
      } catch (CharacterCodingException e) {
        send(exchange, 400, Embeddings.error("the request is not UTF-8"));
      } catch (SetupException e) {
        send(exchange, 400, Embeddings.error(String.valueOf(e.getMessage())));
      }
    }
  }

  private static void send(HttpExchange exchange, int status, JsonNode json) throws IOException {
    byte[] bytes = json.toString().getBytes(UTF_8);
    boolean bodiless = exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    // Past 200 idle connections, or after 30 s, the JDK's server closes one without notice, and the
    // client's next request on it fails. Only our own helper is known to ask again then.
    if (!"recallcheck".equals(exchange.getRequestHeaders().getFirst("User-Agent"))) {
      exchange.getResponseHeaders().set("Connection", "close");
    }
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
