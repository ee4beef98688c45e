package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps requests to the check's own collections in one Chroma database. Whatever it does not
 * recognise is refused.
 */
final class ChromaFence {
  private static final Pattern ROUTE =
      Pattern.compile(
          "/api/v2/tenants(?<tenant>/[^/]+(?<databases>/databases(?<database>/[^/]+"
              + "(?<inside>/collections(?:_count|/.*)?)?)?)?)?/?");

  /** Dot segments, empty ones, and what a server or a proxy might decode or cut into either. */
  private static final Pattern EVASIVE =
      Pattern.compile("(?i)/(\\.|%2e){1,2}(/|$)|//|[\\\\;#]|%(2f|5c|25|3b|[01][0-9a-f])");

  private static final Pattern QUOTED = Pattern.compile("(%\\p{XDigit}{2})+");

  /** Any other header might carry the layer's credentials, or steer a proxy to another path. */
  private static final Set<String> FORWARDED =
      Keywords.of("accept content-encoding content-type host user-agent");

  /**
   * Chroma finds a collection by its id whatever database the path names. So an id is let through
   * only once the fenced database has given it out, on any port: a layer may keep it over a reopen.
   */
  private static final Recent COLLECTIONS = new Recent();

  private static final String BEYOND = ", which reaches beyond the database under test";
  private static final String LISTS =
      ", since the layer both writes list metadata and deletes collections. Chroma would show those"
          + " lists on other records, in any database";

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
      return refuse(call, BEYOND);
    }
    String inside = route.group("inside");
    if (inside != null) {
      try {
        return relayInside(call, inside, body);
      } catch (IOException e) {
        return refuse(call, ", since it cannot tell what that touches (" + e.getMessage() + ")");
      }
    }
    boolean database = route.group("database") != null;
    if (database || (route.group("tenant") != null && route.group("databases") == null)) {
      return reads
          ? forward(call, database ? databasePath : tenantPath, body, UnaryOperator.identity())
          : refuse(call, BEYOND);
    }
    // Every name leads to the fenced database, so what the layer would create is there already.
    return call.method().equals("POST") ? call.answer("200 OK", "{}") : refuse(call, BEYOND);
  }

  private Relay relayInside(HttpCall call, String inside, byte[] body) throws IOException {
    List<String> parts = List.of(inside.substring(1).split("/"));
    if (parts.size() == 1 && call.method().equals("GET")) {
      return list(call, inside.endsWith("_count"));
    }
    boolean byName = parts.size() == 2 && call.method().matches("GET|DELETE");
    if (parts.size() > 1 && !byName) {
      String id = parts.get(parts.size() == 3 && parts.get(1).equals("by-id") ? 2 : 1);
      if (!databasePath.equals(COLLECTIONS.get(id.toLowerCase(Locale.ROOT)))) {
        meter.report("the gate refused collection " + id + ", which is not in " + fence);
        String message = "Collection [" + id + "] does not exist.";
        return call.answer("404 Not Found", HttpReply.error("NotFoundError", message));
      }
    }
    if (!call.head().values("content-encoding").isEmpty()) {
      return refuse(call, ", since it cannot see what a compressed body touches");
    }
    JsonNode json = parse(new String(body, UTF_8));
    String name =
        byName
            ? QUOTED.matcher(parts.get(1)).replaceAll(ChromaFence::unquoted)
            : json.path(parts.size() == 1 ? "name" : "new_name").textValue();
    if (name != null && !fence.borrower().claim(name)) {
      return refuse(call, ", which names a collection of somebody else");
    }
    ListMetadata lists = fence.borrower().lists();
    boolean deletes = byName && call.method().equals("DELETE");
    if (deletes ? !lists.beginDeletion() : hasList(json) && !lists.beginWrite()) {
      return refuse(call, LISTS);
    }
    boolean givesIds = !call.isBodiless() && (parts.size() <= 2 || inside.endsWith("/fork"));
    return forward(
        call,
        databasePath + inside,
        body,
        reply -> {
          if (deletes) {
            lists.endDeletion();
          }
          if (givesIds) {
            learn(parse(HttpReply.of(reply, false).body()));
          }
          return reply;
        });
  }

  private static String unquoted(MatchResult quoted) {
    return Matcher.quoteReplacement(URLDecoder.decode(quoted.group(), UTF_8));
  }

  private static boolean hasList(JsonNode request) {
    return request
        .path("metadatas")
        .valueStream()
        .flatMap(JsonNode::valueStream)
        .anyMatch(JsonNode::isArray);
  }

  /** Shows only the check's own collections, so the pages are cut here and not by the server. */
  private Relay list(HttpCall call, boolean counts) {
    return call.forward(
        databasePath + "/collections",
        head(call),
        new byte[0],
        reply -> {
          JsonNode all = parse(HttpReply.of(reply, false).body());
          if (!all.isArray()) {
            return reply;
          }
          List<JsonNode> own =
              all.valueStream()
                  .filter(c -> fence.borrower().owns(c.path("name").asText()))
                  .toList();
          own.forEach(this::learn);
          List<JsonNode> page =
              own.stream()
                  .skip(number(call, "offset", 0))
                  .limit(number(call, "limit", Long.MAX_VALUE))
                  .toList();
          String json = JSON.valueToTree(counts ? own.size() : page).toString();
          return call.answer("200 OK", json).localReply();
        });
  }

  private static long number(HttpCall call, String parameter, long otherwise) {
    Matcher given = Pattern.compile("[?&]" + parameter + "=(\\d{1,18})").matcher(call.target());
    return given.find() ? Long.parseLong(given.group(1)) : otherwise;
  }

  /** The server refuses a body that is not JSON, and an error page names no collection. */
  private static JsonNode parse(String body) {
    try {
      return JSON.readTree(body);
    } catch (JsonProcessingException e) {
      return JSON.missingNode();
    }
  }

  private void learn(JsonNode collection) {
    if (collection.path("tenant").asText().equals(fence.tenant())
        && collection.path("database").asText().equals(fence.database())
        && fence.borrower().owns(collection.path("name").asText())) {
      COLLECTIONS.put(collection.path("id").asText(), databasePath);
    }
  }

  private HttpHead head(HttpCall call) {
    return call.head().keep(FORWARDED::contains).set(fence.headers());
  }

  private Relay forward(HttpCall call, String path, byte[] body, UnaryOperator<byte[]> edit) {
    String query = call.target().substring(call.path().length());
    return call.forward(path + query, head(call), body, edit);
  }

  private Relay refuse(HttpCall call, String why) {
    String what = Text.line(call.method() + " " + call.path()) + why;
    meter.report("the gate refused " + what);
    fence.borrower().denied("RecallCheck refused " + what);
    return call.answer(
        "403 Forbidden", HttpReply.error("AuthorizationError", "RecallCheck refused " + what));
  }

  private static String encode(String segment) {
    return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
  }
}
