package dev.recallcheck.internal.servers.chroma;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.http.HttpConnection;
import dev.recallcheck.internal.launch.BorrowedServer;
import dev.recallcheck.internal.launch.ServerUrl;
import dev.recallcheck.internal.launch.Sockets;
import java.io.IOException;
import java.net.Socket;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One database of a user's Chroma. */
final class BorrowedChroma extends BorrowedServer implements ChromaFence.Borrower {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Within the limits of hosted Chroma. */
  private static final int PAGE = 100;

  /** While this collection is there, no other check takes the database. The layer never sees it. */
  private static final String MARK = "recallcheck-in-use";

  private final ChromaFence fence;
  private final Map<String, String> headers;
  private final String database;
  private final Set<String> claimed = ConcurrentHashMap.newKeySet();

  /** The tenants and databases that the layer has named in this scenario. */
  private final Set<String> named = ConcurrentHashMap.newKeySet();

  private String markId = "";

  BorrowedChroma(ServerUrl url) {
    super(url);
    List<String> path =
        url.path().isEmpty() ? List.of("default_tenant", "default_database") : url.path();
    if (path.size() != 2) {
      throw url.form().error("has a path that is not /tenant/database");
    }
    if (!url.user().isEmpty()) {
      throw url.form().error("has a user name, where only a token can be");
    }
    this.headers = url.headers();
    if (!url.secret().isEmpty()) {
      headers.put("X-Chroma-Token", url.secret());
    }
    this.fence = new ChromaFence(path.get(0), path.get(1), headers, this);
    this.database = "/api/v2" + ServerUrl.pathOf("tenants", path.get(0), "databases", path.get(1));
  }

  @Override
  public GatedWire wire() {
    return fence;
  }

  @Override
  public String description() {
    return "Chroma (" + url() + ", database " + fence + ")";
  }

  @Override
  public void observe(Exchange exchange, String namespace) {
    if (exchange instanceof ChromaExchange request) {
      request.database().ifPresent(named::add);
    }
  }

  /** Several databases of the layer would be folded into ours, which would look like a leak. */
  @Override
  public synchronized void requireAlone() {
    super.requireAlone();
    if (named.size() > 1) {
      throw new SetupException(
          "the layer uses several Chroma databases, and a server given by URL has one to offer. Check it without a URL");
    }
  }

  @Override
  protected void take() throws IOException {
    // Listing the collections of a missing database succeeds, so ask for the database first.
    if (send("GET", database, "").status() == 404) {
      throw new Refused(
          "it has no database " + fence + ", or is not a Chroma with the v2 API. Create it first");
    }
    Map<String, String> found = collections();
    if (found.isEmpty()) {
      try {
        String request = "{\"name\":\"" + MARK + "\"}";
        markId = call("POST", database + "/collections", request).path("id").asText();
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
  protected void audit() throws IOException {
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
  protected void erase(boolean last) throws IOException {
    named.clear();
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
    fence.emptied();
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
    return database + ServerUrl.pathOf("collections", nameOrId);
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
    HttpConnection.Reply reply = send(method, path, body);
    if (reply.status() != 200) {
      throw new IOException("it answered " + reply.status() + " to " + method + " " + path);
    }
    try {
      return JSON.readTree(reply.body());
    } catch (JsonProcessingException e) {
      throw new IOException("it does not answer as Chroma does");
    }
  }

  private HttpConnection.Reply send(String method, String path, String body) throws IOException {
    try (Socket socket = open()) {
      socket.setSoTimeout(Sockets.REPLY_MILLIS);
      HttpConnection.Reply reply = HttpConnection.sendOn(socket, method, path, headers, body);
      if (reply.status() == 401 || reply.status() == 403) {
        throw new Refused(
            url().secret().isEmpty()
                ? "it needs a token, as in https://:token@host"
                : "it refused the token (HTTP " + reply.status() + ")");
      }
      return reply;
    }
  }
}
