package dev.recallcheck.internal.server;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.gate.Fence;
import dev.recallcheck.internal.gate.Http;
import java.io.IOException;
import java.net.Socket;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One database of a user's Chroma. */
final class SuppliedChroma extends SuppliedServer {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Within the limits of hosted Chroma. */
  private static final int PAGE = 100;

  private final Fence.ChromaDatabase fence;
  private final String database;

  SuppliedChroma(ServerUrl url) {
    super(url);
    List<String> path =
        url.path().isEmpty() ? List.of("default_tenant", "default_database") : url.path();
    if (path.size() != 2) {
      throw ServerUrl.malformed(ServerKind.CHROMA, "has a path that is not /tenant/database");
    }
    this.fence = new Fence.ChromaDatabase(path.get(0), path.get(1), headers(url));
    this.database =
        "/api/v2/tenants/"
            + ServerUrl.encode(path.get(0))
            + "/databases/"
            + ServerUrl.encode(path.get(1));
  }

  private static Map<String, String> headers(ServerUrl url) {
    if (!url.user().isEmpty()) {
      throw ServerUrl.malformed(ServerKind.CHROMA, "has a user name, where only a token can be");
    }
    Map<String, String> headers = url.headers();
    if (!url.secret().isEmpty()) {
      headers.put("X-Chroma-Token", url.secret());
    }
    return headers;
  }

  @Override
  public ServerKind kind() {
    return ServerKind.CHROMA;
  }

  @Override
  public Fence fence() {
    return fence;
  }

  @Override
  public String description() {
    return "Chroma (" + url() + ", database " + fence + ")";
  }

  @Override
  void prepare(Socket socket) {
    // Each request carries its own credentials.
  }

  @Override
  void requireEmpty() throws IOException {
    // Listing the collections of a missing database succeeds, so ask for the database first.
    if (send("GET", database, "").status() == 404) {
      throw new Refusal(
          "it has no database " + fence + ", or is not a Chroma with the v2 API. Create it first");
    }
    if (!collections().isEmpty()) {
      throw new Refusal(
          ("database %s is not empty (it has collections). A check erases its database, so this"
                  + " one was left as it is. Name an empty one as /tenant/database in the URL")
              .formatted(fence));
    }
  }

  @Override
  void empty() throws IOException {
    Set<String> deleted = new HashSet<>();
    for (JsonNode page = collections(); !page.isEmpty(); page = collections()) {
      for (JsonNode collection : page) {
        String id = collection.path("id").asText();
        if (!deleted.add(id)) {
          throw new IOException("a deleted collection is still there");
        }
        deleteRecords(collectionPath(id));
        call("DELETE", collectionPath(collection.path("name").asText()), "");
      }
    }
  }

  /** The list metadata of a collection deleted whole turns up on later records, in any tenant. */
  private void deleteRecords(String collection) throws IOException {
    String firstPage = "{\"include\":[],\"limit\":" + PAGE + "}";
    JsonNode previous = JSON.missingNode();
    while (true) {
      JsonNode ids = call("POST", collection + "/get", firstPage).path("ids");
      if (ids.isEmpty() || ids.equals(previous)) {
        return;
      }
      call("POST", collection + "/delete", "{\"ids\":" + ids + "}");
      previous = ids;
    }
  }

  private String collectionPath(String nameOrId) {
    return database + "/collections/" + ServerUrl.encode(nameOrId);
  }

  private JsonNode collections() throws IOException {
    JsonNode collections = call("GET", database + "/collections?limit=" + PAGE, "");
    if (!collections.isArray()) {
      throw new IOException("it does not answer as Chroma does");
    }
    return collections;
  }

  private JsonNode call(String method, String path, String body) throws IOException {
    Http.Reply reply = send(method, path, body);
    if (reply.status() != 200) {
      throw new IOException("it answered " + reply.status() + " to " + method + " " + path);
    }
    try {
      return JSON.readTree(reply.body());
    } catch (JsonProcessingException e) {
      throw new IOException("it does not answer as Chroma does");
    }
  }

  private Http.Reply send(String method, String path, String body) throws IOException {
    try (Socket socket = connect()) {
      socket.setSoTimeout(Sockets.REPLY_MILLIS);
      Http.Reply reply = Http.send(socket, method, path, fence.headers(), body);
      if (reply.status() == 401 || reply.status() == 403) {
        throw new Refusal(
            url().secret().isEmpty()
                ? "it needs a token, as in https://:token@host"
                : "it refused the token (HTTP " + reply.status() + ")");
      }
      return reply;
    }
  }
}
