package dev.recallcheck.internal.launch;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.gate.Fence;
import dev.recallcheck.internal.gate.Http;
import dev.recallcheck.internal.gate.ListMetadata;
import java.io.IOException;
import java.net.Socket;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One database of a user's Chroma. */
final class SuppliedChroma extends SuppliedServer implements Fence.ChromaBorrower {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Within the limits of hosted Chroma. */
  private static final int PAGE = 100;

  /** While this collection is there, no other check takes the database. The layer never sees it. */
  private static final String MARK = "recallcheck-in-use";

  private final Fence.ChromaDatabase fence;
  private final String database;
  private final Set<String> claimed = ConcurrentHashMap.newKeySet();
  private volatile ListMetadata lists = new ListMetadata();
  private String markId = "";

  SuppliedChroma(ServerUrl url) {
    super(url);
    List<String> path =
        url.path().isEmpty() ? List.of("default_tenant", "default_database") : url.path();
    if (path.size() != 2) {
      throw ServerUrl.malformed(ServerType.CHROMA, "has a path that is not /tenant/database");
    }
    this.fence = new Fence.ChromaDatabase(path.get(0), path.get(1), headers(url), this);
    this.database =
        "/api/v2/tenants/"
            + ServerUrl.encode(path.get(0))
            + "/databases/"
            + ServerUrl.encode(path.get(1));
  }

  private static Map<String, String> headers(ServerUrl url) {
    if (!url.user().isEmpty()) {
      throw ServerUrl.malformed(ServerType.CHROMA, "has a user name, where only a token can be");
    }
    Map<String, String> headers = url.headers();
    if (!url.secret().isEmpty()) {
      headers.put("X-Chroma-Token", url.secret());
    }
    return headers;
  }

  @Override
  public ServerType type() {
    return ServerType.CHROMA;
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
  void take() throws IOException {
    // Listing the collections of a missing database succeeds, so ask for the database first.
    if (send("GET", database, "").status() == 404) {
      throw new Refusal(
          "it has no database " + fence + ", or is not a Chroma with the v2 API. Create it first");
    }
    Map<String, String> found = collections();
    if (found.isEmpty()) {
      try {
        markId =
            call("POST", database + "/collections", "{\"name\":\"" + MARK + "\"}")
                .path("id")
                .asText();
        return;
      } catch (IOException e) {
        // Of two checks that start together, Chroma lets only one make the mark.
        found = collections();
        if (found.isEmpty()) {
          throw e;
        }
      }
    }
    throw found.containsKey(MARK)
        ? taken(fence, "the collection " + MARK)
        : notEmpty(fence, "it has collections", "as /tenant/database in the URL");
  }

  @Override
  public synchronized boolean claim(String collection) throws IOException {
    requireBorrowed();
    if (!owns(collection) && !collections().containsKey(collection)) {
      claimed.add(collection);
    }
    return owns(collection);
  }

  @Override
  public boolean owns(String collection) {
    return claimed.contains(collection);
  }

  @Override
  public ListMetadata lists() {
    return lists;
  }

  @Override
  void audit() throws IOException {
    Map<String, String> found = collections();
    if (!markId.equals(found.remove(MARK))) {
      throw emptied(fence);
    }
    found.keySet().removeAll(claimed);
    if (!found.isEmpty()) {
      throw intruded(fence, "collections: " + found.size());
    }
  }

  @Override
  void erase(boolean last) throws IOException {
    Map<String, String> found = collections();
    if (!markId.equals(found.getOrDefault(MARK, markId))) {
      // Another check has the database now, and may use the same names.
      return;
    }
    for (Map.Entry<String, String> collection : found.entrySet()) {
      if (owns(collection.getKey())) {
        deleteRecords(collectionPath(collection.getValue()));
        call("DELETE", collectionPath(collection.getKey()), "");
      }
    }
    claimed.clear();
    lists = new ListMetadata();
    if (last && found.containsKey(MARK)) {
      call("DELETE", collectionPath(MARK), "");
    }
  }

  /** The list metadata of a collection deleted whole turns up on later records, in any tenant. */
  private void deleteRecords(String collection) throws IOException {
    String firstPage = "{\"include\":[],\"limit\":" + PAGE + "}";
    Set<JsonNode> deleted = new HashSet<>();
    while (true) {
      JsonNode ids = call("POST", collection + "/get", firstPage).path("ids");
      if (ids.isEmpty()) {
        return;
      }
      if (!deleted.add(ids)) {
        throw new IOException("deleted records are still there");
      }
      call("POST", collection + "/delete", "{\"ids\":" + ids + "}");
    }
  }

  private String collectionPath(String nameOrId) {
    return database + "/collections/" + ServerUrl.encode(nameOrId);
  }

  /** The id of each collection, by its name. */
  private Map<String, String> collections() throws IOException {
    Map<String, String> ids = new HashMap<>();
    for (int offset = 0; ids.size() == offset; offset += PAGE) {
      JsonNode page =
          call("GET", database + "/collections?limit=" + PAGE + "&offset=" + offset, "");
      if (!page.isArray()) {
        throw new IOException("it does not answer as Chroma does");
      }
      page.forEach(found -> ids.put(found.path("name").asText(), found.path("id").asText()));
    }
    return ids;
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
    try (Socket socket = open()) {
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
