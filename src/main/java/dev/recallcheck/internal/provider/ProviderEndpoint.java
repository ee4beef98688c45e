package dev.recallcheck.internal.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.recallcheck.internal.Daemons;
import dev.recallcheck.internal.FullHeap;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.gate.Traffic;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.CharacterCodingException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** A loopback HTTP server with OpenAI's routes for embeddings and chat completions. */
final class ProviderEndpoint implements AutoCloseable {
  private static final int MOST_BYTES = FileType.REQUEST.bytes();
  private static final int BACKLOG = 512;
  private static final String NO_DELAY = "sun.net.httpserver.nodelay";

  private final Provider provider;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool(new Daemons("provider"));
  private volatile @Nullable SetupException failure;

  ProviderEndpoint(Provider provider) {
    this.provider = provider;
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

  int port() {
    return server.getAddress().getPort();
  }

  void requireSound() {
    if (failure != null) {
      throw failure;
    }
  }

  private void serve(HttpExchange http) throws IOException {
    try {
      route(http);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (OutOfMemoryError e) {
      // Noted before the layer can learn of it.
      failure = FullHeap.of(e);
    } catch (RuntimeException e) {
      failure = new SetupException("RecallCheck's endpoint for models failed: " + e, e);
    } finally {
      // Without a response, this drops the connection.
      http.close();
    }
  }

  private void route(HttpExchange http) throws IOException, InterruptedException {
    byte[] body = http.getRequestBody().readNBytes(MOST_BYTES + 1);
    String path = http.getRequestURI().getPath();
    if (!path.matches(".*/(embeddings|chat/completions|responses)/?")) {
      refuse(http, 404, "RecallCheck serves only /embeddings and /chat/completions");
    } else if (!http.getRequestMethod().equals("POST")) {
      refuse(http, 405, "this route takes POST");
    } else {
      ProviderAccess access = provider.at(path);
      ApiReply reply;
      try {
        reply = answer(access, path, body, !isOwnHelper(http));
      } catch (ApiReply.Unsupported e) {
        failure = new SetupException(String.valueOf(e.getMessage()));
        refuse(http, 400, String.valueOf(e.getMessage()));
        return;
      } catch (CharacterCodingException e) {
        refuse(http, 400, "the request is not UTF-8");
        return;
      } catch (SetupException | IllegalArgumentException e) {
        refuse(http, 400, String.valueOf(e.getMessage()));
        return;
      }
      deliver(http, reply, access.pass(reply.exchange()));
    }
  }

  private ApiReply answer(ProviderAccess access, String path, byte[] body, boolean delayable)
      throws IOException {
    if (body.length > MOST_BYTES) {
      throw new ApiReply.Unsupported(
          "the layer sent a model a request of more than 64 MB, which is past its limit");
    }
    if (path.matches(".*/responses/?")) {
      throw new ApiReply.Unsupported(
          "the layer uses OpenAI's Responses API, which the chat model does not have. Let the framework use chat completions");
    }
    Node request = Documents.json(Documents.text(body), "", FileType.REQUEST);
    if (path.matches(".*/embeddings/?")) {
      provider.embedded = true;
      return Embeddings.answer(request, path, access.strict(), delayable);
    }
    provider.chatted = true;
    return ChatCompletions.answer(request, ReplyShape.inPath(path), delayable);
  }

  private static void deliver(HttpExchange http, ApiReply reply, Traffic.Fate fate)
      throws IOException {
    if (fate == Traffic.Fate.FORWARD) {
      send(http, 200, reply.contentType(), reply.body());
    } else if (fate == Traffic.Fate.REFUSE) {
      // OpenAI's clients heed it, and would else pause before they try again.
      http.getResponseHeaders().set("Retry-After-Ms", "1");
      refuse(http, 503, "the " + reply.exchange().name() + " is unavailable");
    }
  }

  private static void refuse(HttpExchange http, int status, String message) throws IOException {
    ObjectNode answer = Json.object();
    String type = status < 500 ? "invalid_request_error" : "server_error";
    answer.putObject("error").put("message", message).put("type", type);
    send(http, status, ApiReply.JSON, answer.toString());
  }

  private static void send(HttpExchange http, int status, String contentType, String body)
      throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    boolean bodiless = http.getRequestMethod().equals("HEAD");
    http.getResponseHeaders().set("Content-Type", contentType);
    // Past 200 idle connections, or after 30 s, the JDK's server closes one without notice, and the
    // client's next request on it fails.
    if (!isOwnHelper(http)) {
      http.getResponseHeaders().set("Connection", "close");
    }
    http.sendResponseHeaders(status, bodiless ? -1 : bytes.length);
    if (!bodiless) {
      http.getResponseBody().write(bytes);
    }
  }

  /** Our own helpers have no timeout, and ask again if a connection that they kept has closed. */
  private static boolean isOwnHelper(HttpExchange http) {
    return "recallcheck".equals(http.getRequestHeaders().getFirst("User-Agent"));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
