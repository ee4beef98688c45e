package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps requests inside one Chroma database. Whatever it does not recognise is refused. */
final class ChromaFence {
  private static final Pattern ROUTE =
      Pattern.compile(
          "/api/v2/tenants(?<tenant>/[^/]+(?<databases>/databases(?<database>/[^/]+"
              + "(?<inside>/collections(?:_count|/.*)?)?)?)?)?/?");

  /** Dot segments, empty ones, and what a server or a proxy might decode or cut into either. */
  private static final Pattern EVASIVE =
      Pattern.compile("(?i)/(\\.|%2e){1,2}(/|$)|//|[\\\\;#]|%(2f|5c|25|3b|[01][0-9a-f])");

  /** Any other header might carry the layer's credentials, or steer a proxy to another path. */
  private static final Set<String> FORWARDED =
      Keywords.of("accept content-encoding content-type host user-agent");

  /**
   * Chroma finds a collection by its id whatever database the path names. So an id is let through
   * only once the fenced database has given it out, on any port: a layer may keep it over a reopen.
   */
  private static final Recent COLLECTIONS = new Recent();

  private static final ObjectMapper JSON = new ObjectMapper();

  private final Fence.ChromaDatabase fence;
  private final Meter meter;
  private final String tenantPath;
  private final String databasePath;

  ChromaFence(Fence.ChromaDatabase fence, Meter meter) {
    this.fence = fence;
    this.meter = meter;
    this.tenantPath = "/api/v2/tenants/" + encode(fence.tenant());
    this.databasePath = tenantPath + "/databases/" + encode(fence.database());
  }

  Relay relay(HttpCall call, byte[] body) {
    String path = call.path();
    boolean reads = call.method().equals("GET") || call.isBodiless();
    if (reads && (HttpDialect.HANDSHAKE.matcher(path).matches() || path.matches("/api/v2/?"))) {
      return forward(call, path, body, UnaryOperator.identity());
    }
    Matcher route = ROUTE.matcher(path);
    if (EVASIVE.matcher(path).find() || !route.matches()) {
      return refuse(call);
    }
    String inside = route.group("inside");
    if (inside != null) {
      return relayInside(call, inside, body);
    }
    boolean database = route.group("database") != null;
    if (database || (route.group("tenant") != null && route.group("databases") == null)) {
      return reads
          ? forward(call, database ? databasePath : tenantPath, body, UnaryOperator.identity())
          : refuse(call);
    }
    // Every name leads to the fenced database, so what the layer would create is there already.
    return call.method().equals("POST") ? call.answer("200 OK", "{}") : refuse(call);
  }

  private Relay relayInside(HttpCall call, String inside, byte[] body) {
    List<String> parts = List.of(inside.substring(1).split("/"));
    boolean byName = call.method().equals("GET") || call.method().equals("DELETE");
    if (parts.size() > 2 || (parts.size() == 2 && !byName)) {
      String id = parts.get(parts.size() == 3 && parts.get(1).equals("by-id") ? 2 : 1);
      if (!databasePath.equals(COLLECTIONS.get(id.toLowerCase(Locale.ROOT)))) {
        meter.report("the gate refused collection " + id + ", which is not in " + fence);
        String message = "Collection [" + id + "] does not exist.";
        return call.answer("404 Not Found", HttpReply.error("NotFoundError", message));
      }
    }
    boolean givesIds = !call.isBodiless() && (parts.size() <= 2 || inside.endsWith("/fork"));
    return forward(call, databasePath + inside, body, reply -> givesIds ? learn(reply) : reply);
  }

  private byte[] learn(byte[] reply) {
    try {
      JsonNode json = JSON.readTree(HttpReply.of(reply, false).body());
      for (JsonNode collection : json.isArray() ? json : List.of(json)) {
        if (collection.path("tenant").asText().equals(fence.tenant())
            && collection.path("database").asText().equals(fence.database())) {
          COLLECTIONS.put(collection.path("id").asText(), databasePath);
        }
      }
    } catch (JsonProcessingException ignored) {
      // An error page names no collection.
    }
    return reply;
  }

  private Relay forward(HttpCall call, String path, byte[] body, UnaryOperator<byte[]> edit) {
    HttpHead head = call.head().keep(FORWARDED::contains).set(fence.headers());
    return call.forward(path + call.target().substring(call.path().length()), head, body, edit);
  }

  private Relay refuse(HttpCall call) {
    String what =
        Text.line(call.method() + " " + call.path())
            + ", which reaches beyond the database under test";
    meter.report("the gate refused " + what);
    return call.answer(
        "403 Forbidden", HttpReply.error("AuthorizationError", "RecallCheck refused " + what));
  }

  private static String encode(String segment) {
    return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
  }
}
