package dev.recallcheck.internal.wires.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.Excerpts;
import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Handling.Flag;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Problems;
import dev.recallcheck.internal.gate.ServerReply;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One HTTP/1.1 connection of a client, with at most one request on its way. */
final class HttpCodec implements Codec {
  private static final Handling GO_AHEAD =
      Handling.answer(() -> "HTTP/1.1 100 Continue\r\n\r\n".getBytes(UTF_8)).with(Flag.INTERIM);

  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Pattern ORIGIN =
      Pattern.compile("([A-Za-z][\\w+.-]*:)?//(?:[^/?#]*@)?([^/?#]*)");

  /**
   * A reply of unknown length is held for a while, since a race is exact only if each reply is
   * whole before the next move. If it has not ended by then, it is passed on as it comes.
   */
  private static final long HOLD_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private static final long HOLD_STREAM_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final Pattern STREAM = Pattern.compile("event-stream|ndjson|jsonl|json-seq");

  private final HttpWire wire;
  private final String gateHost;
  private final Problems problems;
  private @Nullable Addresses addresses;

  /** A request that was given the go-ahead, and whose body comes next. */
  private @Nullable HttpRequest awaitingBody;

  HttpCodec(HttpWire wire, int gatePort, Problems problems) {
    this.wire = wire;
    this.gateHost = "127.0.0.1:" + gatePort;
    this.problems = problems;
  }

  /** Only a user's server needs it, and only a wire to one sets headers. */
  @Override
  public boolean connectsPerRequest() {
    return !wire.headers.isEmpty();
  }

  @Override
  public @Nullable Received readRequest(Input client) throws IOException {
    HttpRequest request = awaitingBody;
    awaitingBody = null;
    if (request == null) {
      if (client.peek() == '\r' || client.peek() == '\n') {
        client.next();
        return null;
      }
      request = HttpRequest.read(client);
      if (wantsGoAhead(request.head())) {
        awaitingBody = request;
        return new Received(GO_AHEAD, null);
      }
    }
    byte[] body = request.head().readBody(client);
    Handling handling = wire.handle(request, body, problems);
    boolean isMove = !handling.isLocal() && !HttpApis.isHandshake(request);
    return new Received(handling, isMove ? HttpApis.exchange(request, body) : null);
  }

  private static boolean wantsGoAhead(HttpHead head) {
    return head.values("expect").contains("100-continue")
        && head.delimitsBody()
        && !head.values("content-length").contains("0");
  }

  @Override
  public @Nullable ServerReply readReply(Input server, @Nullable Object awaited)
      throws IOException {
    HttpRequest request = (HttpRequest) awaited;
    if (request == null || !connectsPerRequest()) {
      HttpReply reply = HttpReply.read(server, request != null && request.isBodiless());
      return reply.status() < 200 ? null : server::frame;
    }
    HttpHead head = HttpHead.readReply(server);
    if (head.status() < 200) {
      return null;
    }
    if (addresses == null) {
      String host = wire.headers.getOrDefault("Host", gateHost);
      addresses = new Addresses(host, server.isEncrypted(), gateHost);
    }
    head = addresses.translate(head);
    if (REDIRECTS.contains(head.status())) {
      head.headers().stream()
          .filter(header -> header.name().equals("location"))
          .forEach(header -> requireBehindGate(request, header.value()));
    }
    boolean plain = wire.hasPlainReplies();
    ServerReply reply =
        new ArrivingReply(server, request, head, plain ? text -> text : addresses::translate);
    boolean stream = head.values("content-type").stream().anyMatch(STREAM.asPredicate());
    long hold = stream ? HOLD_STREAM_NANOS : HOLD_NANOS;
    reply.gather(plain ? Long.MAX_VALUE : hold);
    return reply;
  }

  private void requireBehindGate(HttpRequest request, String location) {
    Matcher origin = ORIGIN.matcher(location);
    if (origin.lookingAt() && !origin.group(2).equals(gateHost)) {
      throw new SetupException(
          "the server redirects %s %s to %s//%s, where the gate cannot follow; give a URL whose server answers there itself"
              .formatted(
                  request.method(),
                  Excerpts.line(request.path()),
                  Objects.requireNonNullElse(origin.group(1), ""),
                  Excerpts.line(origin.group(2))));
    }
  }

  @Override
  public byte[] complaint(String problem) {
    return HttpRequest.UNREADABLE
        .error("400 Bad Request", "InvalidArgumentError", problem)
        .localReply();
  }
}
