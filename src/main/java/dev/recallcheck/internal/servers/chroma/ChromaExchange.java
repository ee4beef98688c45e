package dev.recallcheck.internal.servers.chroma;

import dev.recallcheck.internal.gate.Meaning;
import dev.recallcheck.internal.gate.Meaning.Location;
import dev.recallcheck.internal.wires.http.HttpApi;
import dev.recallcheck.internal.wires.http.HttpExchange;
import dev.recallcheck.internal.wires.http.HttpRequest;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A request to Chroma, as its path explains it. */
public final class ChromaExchange extends HttpExchange {
  static final Pattern HANDSHAKE =
      Pattern.compile(
          "/api/v\\d/(heartbeat|version|pre-flight-checks|auth/identity|healthcheck)/?");

  private static final Pattern DATABASE =
      Pattern.compile("/api/v2/tenants/([^/]+)/databases/([^/]+)/(collections/[0-9a-fA-F-]{36}/)?");

  /** These touch only the records of a collection that the layer has been given, or nothing. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "POST (add|upsert|update|delete|get|query)|GET count|GET /api/v2/tenants/[^/]+(/databases/[^/]+)?");

  private static final Pattern COLLECTION_NAME =
      Pattern.compile("^\\S*/collections(?:/([^/?\\s]+)|/? .*?\"name\"\\s*:\\s*\"([^\"]*))");
  private static final Pattern FILTER = Pattern.compile("\"(where|ids)\"\\s*:\\s*[{\\[]\\s*\"");

  private final String name;
  private final @Nullable String database;

  /** The path of the collection whose records it concerns. */
  private final @Nullable String collection;

  /** Knows Chroma's requests by their paths. */
  public static final class Api implements HttpApi {
    @Override
    public Optional<HttpExchange> exchange(HttpRequest request, byte[] body) {
      boolean known = request.target().startsWith("/api/v2/tenants/");
      return known ? Optional.of(new ChromaExchange(request, body)) : Optional.empty();
    }

    @Override
    public boolean isHandshake(HttpRequest request) {
      return HANDSHAKE.matcher(request.path()).matches();
    }

    @Override
    public List<String> vectorKeys() {
      return List.of("embeddings", "query_embeddings");
    }
  }

  private ChromaExchange(HttpRequest request, byte[] body) {
    super(request, body);
    String path = request.path();
    Matcher start = DATABASE.matcher(path);
    boolean inside = start.lookingAt();
    // The start of the path is left out, as a collection's id differs from run to run.
    this.name = request.method() + " " + path.substring(inside ? start.end() : 0);
    this.database = inside ? start.group(1) + "/" + start.group(2) : null;
    this.collection = inside && start.group(3) != null ? start.group() : null;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Action action() {
    return switch (collection == null ? "" : name) {
      case "POST get", "POST query" -> Action.READ;
      case "POST add", "POST upsert", "POST update", "POST delete" -> Action.WRITE;
      default -> super.action();
    };
  }

  @Override
  public Meaning meaning() {
    if (collection == null) {
      return super.meaning();
    }
    boolean filters = values().stream().anyMatch(FILTER.asPredicate());
    return new Meaning(name, new Location(Location.Type.COLLECTION, collection), filters);
  }

  @Override
  public Set<String> reach() {
    return collection == null ? Set.of() : Set.of(collection);
  }

  /** The tenant and database in which it looks for collections, or makes or changes one. */
  public Optional<String> database() {
    return HARMLESS.matcher(name).matches() ? Optional.empty() : Optional.ofNullable(database);
  }

  /** Whether it can meet nothing that was left by a run with another namespace. */
  public boolean keepsTo(String namespace) {
    if (HARMLESS.matcher(name).matches()) {
      return true;
    }
    Matcher named = COLLECTION_NAME.matcher(String.join(" ", values()));
    // A deleted collection's list metadata shows up in later ones, so a deletion never keeps to it.
    return (name.equals("POST collections") || name.startsWith("GET "))
        && named.find()
        && Objects.requireNonNullElse(named.group(1), named.group(2)).contains(namespace);
  }
}
