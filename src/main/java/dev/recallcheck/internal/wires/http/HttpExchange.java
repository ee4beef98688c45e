package dev.recallcheck.internal.wires.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.gate.Excerpts;
import dev.recallcheck.internal.gate.GatedExchange;
import dev.recallcheck.internal.gate.Handling;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An HTTP request with its reply. Of any service, only the method says what a request does. */
public class HttpExchange extends GatedExchange {
  private static final Pattern VECTORS = Pattern.compile("\"(query_)?embeddings\"\\s*:\\s*\\[");
  private static final Pattern LINE_BREAK = Pattern.compile("[\\r\\n]\\s*");
  private static final Pattern SEARCH = Pattern.compile("(?i)search|query|embed");

  private final HttpRequest request;
  private final byte[] body;

  protected HttpExchange(HttpRequest request, byte[] body) {
    this.request = request;
    this.body = request.head().decode(body);
  }

  @Override
  protected final Handling refusal() {
    return request.answer(
        "503 Service Unavailable", HttpReply.error("Unavailable", "The service is unavailable"));
  }

  @Override
  public final String request() {
    return line(name() + request.query(), new String(body, UTF_8));
  }

  @Override
  public final @Nullable String reply() {
    HttpReply reply = decoded();
    return reply == null ? null : line(Integer.toString(reply.status()), reply.body());
  }

  @Override
  public String verb() {
    return request.method();
  }

  @Override
  public String name() {
    return request.method() + " " + request.path();
  }

  @Override
  public final List<String> values() {
    String target = Excerpts.cut(request.target(), Excerpts.VALUES);
    // Vectors would crowd out the ids and the metadata that follow them.
    String text = withoutVectors(new String(body, UTF_8));
    int left = Excerpts.VALUES - target.length() - 1;
    return text.isEmpty() || left <= 0
        ? List.of(target)
        : List.of(target, Excerpts.cut(text, left));
  }

  @Override
  public Action action() {
    return switch (request.method()) {
      case "GET" -> Action.READ;
      case "PUT", "PATCH", "DELETE" -> Action.WRITE;
      default -> SEARCH.matcher(name()).find() ? Action.SEARCH : Action.UNKNOWN;
    };
  }

  @Override
  public Optional<Location> location() {
    return Optional.of(new Location(Location.Type.PATH, request.target()));
  }

  @Override
  public final Ending ending() {
    byte[] frame = frame();
    if (frame == null) {
      return Ending.PENDING;
    }
    int status = HttpReply.status(frame);
    if (status == 409 || status == 423 || status == 429) {
      return Ending.LOCKED;
    }
    return status < 400 ? Ending.DONE : Ending.REJECTED;
  }

  /** The headers are left out, as they may hold the time. */
  @Override
  public final int replyHash() {
    return Objects.hashCode(decoded());
  }

  private @Nullable HttpReply decoded() {
    byte[] frame = frame();
    return frame == null ? null : HttpReply.of(frame, request.isBodiless());
  }

  private static String line(String start, String body) {
    String text = LINE_BREAK.matcher(withoutVectors(body)).replaceAll("");
    return Excerpts.line(text.isEmpty() ? start : start + " " + text);
  }

  private static String withoutVectors(String json) {
    int limit = Excerpts.VALUES;
    StringBuilder out = new StringBuilder();
    Matcher vectors = VECTORS.matcher(json);
    int at = 0;
    while (out.length() < limit && vectors.find(at)) {
      out.append(json, at, vectors.end()).append("...]");
      at = vectors.end();
      // Vectors are numbers or base64, so no bracket is inside a string.
      for (int depth = 1; depth > 0 && at < json.length(); at++) {
        depth += json.charAt(at) == '[' ? 1 : json.charAt(at) == ']' ? -1 : 0;
      }
    }
    return Excerpts.cut(out.append(json, at, Math.min(json.length(), at + limit + 1)), limit);
  }
}
