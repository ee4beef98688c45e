package dev.recallcheck.stores.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.internal.http.HttpConnection;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Map;

/** Requests to the collections of Chroma's default database, over its v2 HTTP API. */
public final class ChromaClient implements AutoCloseable {
  private static final String COLLECTIONS =
      "/api/v2/tenants/default_tenant/databases/default_database/collections";

  private static final int TIMEOUT_MILLIS = 60_000;

  private final ConnectionPool<HttpConnection> pool =
      new ConnectionPool<>(() -> new HttpConnection(Integer.MAX_VALUE));
  private final String host;
  private final int port;

  /** The server answered, with an error. */
  public static final class ErrorStatus extends IOException {
    private static final long serialVersionUID = 1L;

    private final int status;

    ErrorStatus(String request, int status, String body) {
      super("Chroma answered " + status + " to " + request + ": " + body);
      this.status = status;
    }

    public int status() {
      return status;
    }
  }

  public ChromaClient(String host, int port) {
    this.host = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    this.port = port;
  }

  /** Deletes a collection, if there is one of that name. */
  public void drop(String collection) throws IOException {
    try {
      send("DELETE", "/" + collection, "");
    } catch (ErrorStatus e) {
      if (e.status() != 404) {
        throw e;
      }
    }
  }

  @Override
  public void close() {
    pool.close();
  }

  JsonNode post(String path, JsonNode body) throws IOException {
    return send("POST", path, ExactJson.write(body));
  }

  private JsonNode send(String method, String path, String body) throws IOException {
    Map<String, String> headers = Map.of("Host", host + ":" + port);
    HttpConnection.Reply reply =
        pool.use(http -> connected(http).send(method, COLLECTIONS + path, headers, body));
    if (reply.status() / 100 != 2) {
      throw new ErrorStatus(method + " collections" + path, reply.status(), reply.body());
    }
    return ExactJson.read(reply.body());
  }

  private HttpConnection connected(HttpConnection http) throws IOException {
    if (!http.isOpen()) {
      Socket socket = new Socket(Proxy.NO_PROXY);
      // It is bound first, so that closing the connection also closes a socket that never
      // connected.
      http.bind(socket);
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(TIMEOUT_MILLIS);
      socket.connect(new InetSocketAddress(host, port), TIMEOUT_MILLIS);
    }
    return http;
  }
}
