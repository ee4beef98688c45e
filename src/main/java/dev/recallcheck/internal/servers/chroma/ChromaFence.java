package dev.recallcheck.internal.servers.chroma;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.LruMap;
import dev.recallcheck.internal.gate.Excerpts;
import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Keywords;
import dev.recallcheck.internal.gate.Problems;
import dev.recallcheck.internal.launch.ServerUrl;
import dev.recallcheck.internal.wires.http.HttpHead;
import dev.recallcheck.internal.wires.http.HttpReply;
import dev.recallcheck.internal.wires.http.HttpRequest;
import dev.recallcheck.internal.wires.http.HttpWire;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Keeps requests to the check's own collections in one Chroma database. Whatever it does not
 * recognise is refused.
 */
final class ChromaFence extends HttpWire {

  /** Whoever has borrowed a user's database, and so knows what in it is the check's own. */
  interface Borrower {
    /** Makes a collection's name the check's own, unless somebody else has such a collection. */
    boolean claim(String collection) throws IOException;

    boolean owns(String collection);

    /** Notes that the layer was denied what a server of its own would have done. */
    void denied(String problem);
  }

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
  private static final Map<String, String> COLLECTIONS = LruMap.create();

  private static final String BEYOND = ", which reaches beyond the database under test";
  private static final String LISTS =
      ", since the layer both writes list metadata and deletes collections. Chroma would show those"
          + " lists on other records, in any database";

  private static final ObjectMapper JSON = new ObjectMapper();

  private final String tenant;
  private final String database;
  private final Borrower borrower;
  private final String tenantPath;
  private final String databasePath;
  private volatile ListMetadata lists = new ListMetadata();

  ChromaFence(String tenant, String database, Map<String, String> headers, Borrower borrower) {
    super(headers);
    this.tenant = tenant;
    this.database = database;
    this.borrower = borrower;
    this.tenantPath = "/api/v2/tenants" + ServerUrl.pathOf(tenant);
    this.databasePath = tenantPath + ServerUrl.pathOf("databases", database);
  }

  /** Says that the check's collections are gone, and their list metadata with them. */
  void emptied() {
    lists = new ListMetadata();
  }

  @Override
  public String toString() {
    return tenant + "/" + database;
  }

  @Override
  protected boolean hasPlainReplies() {
    return true;
  }

  @Override
  protected Handling handle(HttpRequest request, byte[] body, Problems problems) {
    String path = request.path();
    boolean reads = request.method().equals("GET") || request.isBodiless();
    if (reads && (ChromaExchange.HANDSHAKE.matcher(path).matches() || path.matches("/api/v2/?"))) {
      return forward(request, path, body, reply -> reply);
    }
    Matcher route = ROUTE.matcher(path);
    if (EVASIVE.matcher(path).find() || !route.matches()) {
      return refuse(request, problems, BEYOND);
    }
    String inside = route.group("inside");
    if (inside != null) {
      try {
        return handleInside(request, inside, body, problems);
      } catch (IOException e) {
        String why = ", since it cannot tell what that touches (" + e.getMessage() + ")";
        return refuse(request, problems, why);
      }
    }
    boolean inDatabase = route.group("database") != null;
    boolean named =
        inDatabase || (route.group("tenant") != null && route.group("databases") == null);
    if (named && reads) {
      return forward(request, inDatabase ? databasePath : tenantPath, body, reply -> reply);
    }
    // Every name leads to the fenced database, so what the layer would create is there already.
    boolean creates = !named && request.method().equals("POST");
    return creates
        ? request.answer("200 OK", JSON.createObjectNode())
        : refuse(request, problems, BEYOND);
  }

  private Handling handleInside(HttpRequest request, String inside, byte[] body, Problems problems)
      throws IOException {
    List<String> parts = List.of(inside.substring(1).split("/"));
    if (parts.size() == 1 && request.method().equals("GET")) {
      UnaryOperator<byte[]> edit = all -> listOwn(request, inside.endsWith("_count"), all);
      return request.forward(databasePath + "/collections", head(request), new byte[0], edit);
    }
    boolean byName = parts.size() == 2 && request.method().matches("GET|DELETE");
    if (parts.size() > 1 && !byName) {
      String id = parts.get(parts.size() == 3 && parts.get(1).equals("by-id") ? 2 : 1);
      if (!databasePath.equals(COLLECTIONS.get(id.toLowerCase(Locale.ROOT)))) {
        problems.report("the gate refused collection " + id + ", which is not in " + this);
        String message = "Collection [" + id + "] does not exist.";
        return request.error("404 Not Found", "NotFoundError", message);
      }
    }
    if (!request.head().values("content-encoding").isEmpty()) {
      return refuse(request, problems, ", since it cannot see what a compressed body touches");
    }
    JsonNode json = parse(new String(body, UTF_8));
    String name =
        byName
            ? QUOTED.matcher(parts.get(1)).replaceAll(ChromaFence::unquoted)
            : json.path(parts.size() == 1 ? "name" : "new_name").textValue();
    if (name != null && !borrower.claim(name)) {
      return refuse(request, problems, ", which names a collection of somebody else");
    }
    // A deletion must end where it began, even if the database is emptied in between.
    ListMetadata lists = this.lists;
    boolean deletes = byName && request.method().equals("DELETE");
    if (deletes ? !lists.beginDeletion() : hasList(json) && !lists.beginWrite()) {
      return refuse(request, problems, LISTS);
    }
    boolean givesIds = !request.isBodiless() && (parts.size() <= 2 || inside.endsWith("/fork"));
    UnaryOperator<byte[]> notice =
        reply -> {
          if (deletes) {
            lists.endDeletion();
          }
          if (givesIds) {
            learn(parse(HttpReply.of(reply, false).body()));
          }
          return reply;
        };
    return forward(request, databasePath + inside, body, notice);
  }

  private static String unquoted(MatchResult quoted) {
    return Matcher.quoteReplacement(URLDecoder.decode(quoted.group(), UTF_8));
  }

  private static boolean hasList(JsonNode request) {
    return items(request.path("metadatas")).flatMap(ChromaFence::items).anyMatch(JsonNode::isArray);
  }

  private static Stream<JsonNode> items(JsonNode node) {
    return StreamSupport.stream(node.spliterator(), false);
  }

  /** Shows only the check's own collections, so the pages are cut here and not by the server. */
  private byte[] listOwn(HttpRequest request, boolean counts, byte[] reply) {
    JsonNode all = parse(HttpReply.of(reply, false).body());
    if (!all.isArray()) {
      return reply;
    }
    List<JsonNode> own = items(all).filter(this::isOwn).toList();
    own.forEach(this::learn);
    long offset = number(request, "offset", 0);
    List<JsonNode> page =
        own.stream().skip(offset).limit(number(request, "limit", own.size())).toList();
    return request.answer("200 OK", JSON.valueToTree(counts ? own.size() : page)).localReply();
  }

  private static long number(HttpRequest request, String parameter, long otherwise) {
    Matcher given = Pattern.compile("[?&]" + parameter + "=(\\d{1,18})").matcher(request.target());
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
    if (collection.path("tenant").asText().equals(tenant)
        && collection.path("database").asText().equals(database)
        && isOwn(collection)) {
      COLLECTIONS.put(collection.path("id").asText(), databasePath);
    }
  }

  private boolean isOwn(JsonNode collection) {
    return borrower.owns(collection.path("name").asText());
  }

  private HttpHead head(HttpRequest request) {
    return request.head().keep(FORWARDED::contains).set(headers);
  }

  private Handling forward(
      HttpRequest request, String path, byte[] body, UnaryOperator<byte[]> edit) {
    return request.forward(path + request.query(), head(request), body, edit);
  }

  private Handling refuse(HttpRequest request, Problems problems, String why) {
    String what = Excerpts.line(request.method() + " " + request.path()) + why;
    problems.report("the gate refused " + what);
    borrower.denied("RecallCheck refused " + what);
    return request.error("403 Forbidden", "AuthorizationError", "RecallCheck refused " + what);
  }
}
