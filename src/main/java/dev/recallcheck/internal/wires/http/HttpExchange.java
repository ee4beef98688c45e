package dev.recallcheck.internal.wires.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.gate.Excerpts;
import dev.recallcheck.internal.gate.GatedExchange;
import dev.recallcheck.internal.gate.Meaning;
import dev.recallcheck.internal.gate.Meaning.Location;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An HTTP request with its reply. Of any service, only the method says what a request does. */
public class HttpExchange extends GatedExchange {
  private static final Pattern LINE_BREAK = Pattern.compile("[\\r\\n]\\s*");
  private static final Pattern SEARCH = Pattern.compile("(?i)search|query|embed");

  private final HttpRequest request;
  private final byte[] body;

  protected HttpExchange(HttpRequest request, byte[] body) {
    super(request.error("503 Service Unavailable", "Unavailable", "The service is unavailable"));
    this.request = request;
    this.body = request.head().decode(body);
  }

  @Override
  public final String request() {
    return line(name() + request.query(), new String(body, UTF_8));
  }

  @Override
  public final @Nullable String reply() {
    return decoded()
        .map(reply -> line(Integer.toString(reply.status()), reply.body()))
        .orElse(null);
  }

  @Override
  protected final String content(byte[] frame) {
    return HttpApis.withoutVectors(HttpReply.of(frame, request.isBodiless()).body());
  }

  @Override
  public String name() {
    return request.method() + " " + request.path();
  }

  @Override
  public final List<String> values() {
    String target = Excerpts.cut(request.target(), Excerpts.VALUES);
    // Vectors would crowd out the ids and the metadata that follow them.
    String text = HttpApis.withoutVectors(new String(body, UTF_8));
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
  public Meaning meaning() {
    return new Meaning(request.method(), new Location(Location.Type.PATH, request.target()), true);
  }

  @Override
  public final Ending ending() {
    // The status is at a fixed place, so the reply need not be decoded for it.
    int status = frame().map(frame -> Integer.valueOf(new String(frame, 9, 3, UTF_8))).orElse(0);
    return switch (status) {
      case 0 -> Ending.PENDING;
      case 409, 423, 429 -> Ending.LOCKED;
      default -> status < 400 ? Ending.DONE : Ending.REJECTED;
    };
  }

  /** The headers are left out, as they may hold the time. */
  @Override
  public final int replyHash() {
    return decoded().map(HttpReply::hashCode).orElse(0);
  }

  private Optional<HttpReply> decoded() {
    return frame().map(frame -> HttpReply.of(frame, request.isBodiless()));
  }

  private static String line(String start, String body) {
    String text = LINE_BREAK.matcher(HttpApis.withoutVectors(body)).replaceAll("");
    return Excerpts.line(text.isEmpty() ? start : start + " " + text);
  }
}
