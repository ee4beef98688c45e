package dev.recallcheck.stores.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;

/** Requests to the collections of Chroma's default database, over its v2 HTTP API. */
public final class ChromaClient implements AutoCloseable {
  private static final String COLLECTIONS =
      "/api/v2/tenants/default_tenant/databases/default_database/collections";

  private final Pool<HttpConnection> pool;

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
    pool = new Pool<>(() -> new HttpConnection(host, port));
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
    return send("POST", path, Json.write(body));
  }

  private JsonNode send(String method, String path, String body) throws IOException {
    HttpConnection.Reply reply = pool.use(http -> http.send(method, COLLECTIONS + path, body));
    if (reply.status() / 100 != 2) {
      throw new ErrorStatus(method + " collections" + path, reply.status(), reply.body());
    }
    return Json.read(reply.body());
  }
}
