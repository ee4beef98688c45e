package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.gate.Relay.Trait;
import dev.recallcheck.internal.run.Request;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One HTTP/1.1 connection. */
final class HttpDialect implements Dialect {
  /** What Chroma's clients ask as they connect. */
  static final Pattern HANDSHAKE =
      Pattern.compile(
          "/api/v\\d/(heartbeat|version|pre-flight-checks|auth/identity|healthcheck)/?");

  private static final Relay GO_AHEAD =
      Relay.answer("HTTP/1.1 100 Continue\r\n\r\n".getBytes(UTF_8)).with(Trait.INTERIM);

  private final BiFunction<HttpCall, byte[], Relay> route;

  /** A request that was given the go-ahead, and whose body comes next. */
  private @Nullable HttpCall awaitingBody;

  /** {@code route} decides how a request with its body is served. */
  HttpDialect(BiFunction<HttpCall, byte[], Relay> route) {
    this.route = route;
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
    return HttpReply.read(server, awaited != null && awaited.is(Trait.BODILESS)).status() >= 200;
  }

  @Override
  public byte[] complaint(String problem) {
    byte[] body = HttpReply.error("InvalidArgumentError", problem).getBytes(UTF_8);
    return HttpReply.jsonHead("400 Bad Request", body.length, true).encode(body);
  }
}
