package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.HttpHead.Header;
import dev.recallcheck.internal.gate.Relay.Trait;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One HTTP/1.1 connection of a client, with at most one request on its way. */
final class HttpDialect implements Dialect {
  /** What Chroma's clients ask as they connect. */
  static final Pattern HANDSHAKE =
      Pattern.compile(
          "/api/v\\d/(heartbeat|version|pre-flight-checks|auth/identity|healthcheck)/?");

  private static final Relay GO_AHEAD =
      Relay.answer("HTTP/1.1 100 Continue\r\n\r\n".getBytes(UTF_8)).with(Trait.INTERIM);

  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Pattern ORIGIN =
      Pattern.compile("([A-Za-z][\\w+.-]*:)?//(?:[^/?#]*@)?([^/?#]*)");

  /** With either, a client would keep the cookie from the gate. */
  private static final Pattern COOKIE_LIMITS =
      Pattern.compile("(?i);\\s*(domain=[^;]*|secure\\s*(?=;|$))");

  /**
   * A reply of unknown length is held for a while, since a race is exact only if each reply is
   * whole before the next move. If it has not ended by then, it is passed on as it comes.
   */
  private static final long HOLD_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private static final long HOLD_STREAM_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final Pattern STREAM = Pattern.compile("event-stream|ndjson|jsonl|json-seq");

  private final BiFunction<HttpCall, byte[], Relay> route;
  private final String gateHost;
  private final @Nullable Fence fence;
  private @Nullable Addresses addresses;

  /** A request that was given the go-ahead, and whose body comes next. */
  private @Nullable HttpCall awaitingBody;

  private @Nullable HttpAnswer answer;

  /** {@code route} decides how a request with its body is served. */
  HttpDialect(BiFunction<HttpCall, byte[], Relay> route, @Nullable Fence fence, int gatePort) {
    this.route = route;
    this.gateHost = "127.0.0.1:" + gatePort;
    this.fence = fence;
  }

  /** Our own Chroma needs no care: its replies are passed on as they are. */
  boolean isUsersServer() {
    return fence != null;
  }

  /** The headers that are set on every request. */
  static Map<String, String> headers(@Nullable Fence fence) {
    if (fence instanceof Fence.ChromaDatabase database) {
      return database.headers();
    }
    return fence instanceof Fence.WholeService service ? service.headers() : Map.of();
  }

  @Override
  public @Nullable Request readRequest(Input client) throws IOException {
    HttpCall call = awaitingBody;
    awaitingBody = null;
    if (call == null) {
      if (client.peek() == '\r' || client.peek() == '\n') {
        client.next();
        return null;
      }
      call = HttpCall.read(client);
      if (wantsGoAhead(call.head())) {
        awaitingBody = call;
        return new Request(GO_AHEAD, null);
      }
    }
    byte[] body = call.head().readBody(client);
    Relay relay = route.apply(call, body);
    boolean isMove = !relay.isLocal() && !HANDSHAKE.matcher(call.path()).matches();
    return new Request(relay, isMove ? new HttpMove(call, body) : null);
  }

  private static boolean wantsGoAhead(HttpHead head) {
    return head.values("expect").contains("100-continue")
        && head.delimitsBody()
        && !head.values("content-length").contains("0");
  }

  @Override
  public boolean readReply(Input server, @Nullable Relay awaited) throws IOException {
    HttpCall call = awaited == null ? null : awaited.call();
    if (call == null || !isUsersServer()) {
      return HttpReply.read(server, call != null && call.isBodiless()).status() >= 200;
    }
    String line = server.line();
    int status = HttpReply.status(line);
    HttpHead head = HttpHead.read(line, server);
    if (status < 200) {
      return false;
    }
    String serverHost = headers(fence).get("Host");
    if (addresses == null && serverHost != null) {
      addresses = new Addresses(serverHost, server.isEncrypted(), gateHost);
    }
    head = head.keep(name -> !name.equals("alt-svc")).map(this::translate);
    if (REDIRECTS.contains(status)) {
      head.headers().stream()
          .filter(header -> header.name().equals("location"))
          .forEach(header -> requireBehindGate(call, header.value()));
    }
    boolean anyService = fence instanceof Fence.WholeService;
    answer = new HttpAnswer(server, call, head, anyService ? this::translate : text -> text);
    boolean stream = head.values("content-type").stream().anyMatch(STREAM.asPredicate());
    // Chroma's replies all end, and its fence must see them whole.
    answer.gather(!anyService ? Long.MAX_VALUE : stream ? HOLD_STREAM_NANOS : HOLD_NANOS);
    return true;
  }

  /** The last reply from a user's server, in place of {@link Input#frame}. */
  HttpAnswer answer() {
    return Objects.requireNonNull(answer);
  }

  private Header translate(Header header) {
    return new Header(
        header.spelling(),
        header.name().equals("set-cookie")
            ? COOKIE_LIMITS.matcher(header.value()).replaceAll("")
            : translate(header.value()));
  }

  private String translate(String text) {
    return addresses == null ? text : addresses.translate(text);
  }

  private void requireBehindGate(HttpCall call, String location) {
    Matcher origin = ORIGIN.matcher(location);
    if (origin.lookingAt() && !origin.group(2).equals(gateHost)) {
      throw new SetupException(
          "the server redirects %s %s to %s//%s, where the gate cannot follow; give a URL whose server answers there itself"
              .formatted(
                  call.method(),
                  Text.line(call.path()),
                  Objects.requireNonNullElse(origin.group(1), ""),
                  Text.line(origin.group(2))));
    }
  }

  @Override
  public byte[] complaint(String problem) {
    byte[] body = HttpReply.error("InvalidArgumentError", problem).getBytes(UTF_8);
    return HttpReply.jsonHead("400 Bad Request", body.length, true).encode(body);
  }
}
