package dev.recallcheck.internal.wires.http;

import static dev.recallcheck.internal.gate.WireParsers.answer;
import static dev.recallcheck.internal.gate.WireParsers.describe;
import static dev.recallcheck.internal.gate.WireParsers.lines;
import static dev.recallcheck.internal.gate.WireParsers.parser;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.fuzz.Parser;
import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Problems;
import dev.recallcheck.internal.gate.WireParsers.Reader;
import dev.recallcheck.internal.servers.chroma.ChromaPortTest;
import java.io.IOException;
import java.util.List;

/** The readers of HTTP, for the fuzzer. */
public final class HttpParsers {
  private static final String COLLECTIONS = "/api/v2/tenants/t/databases/d/collections";
  private static final List<String> HTTP_WORDS =
      lines("~", "\n", ":", ",", ";", " ", "/", "?", "HEAD", "chunked", "Content-Length: 3~");

  private HttpParsers() {}

  public static List<Parser> all() {
    return List.of(
        parser(
            "HTTP requests",
            lines(
                "GET /api/v2/heartbeat HTTP/1.1~Host: h~~HEAD /a?b=1 HTTP/1.0~Connection: close~~",
                "POST " + COLLECTIONS + " HTTP/1.1~Content-Length: 18~~{\"embeddings\":[1]}",
                "PUT " + COLLECTIONS + "/c/add HTTP/1.1~Expect: 100-continue~Content-Length: 2~~{}",
                "POST /a HTTP/1.1~Transfer-Encoding: chunked~~1;x=y~h~2~ey~0~Trailer: 1~~"),
            HTTP_WORDS,
            HttpParsers::requests),
        parser(
            "HTTP replies",
            lines(
                "HTTP/1.1 100 Continue~~HTTP/1.1 200 OK~Content-Length: 18~~{\"embeddings\":[1]}",
                "HTTP/1.1 409 Conflict~Transfer-Encoding: chunked~~1;x=y~h~1~i~0~Trailer: 1~~",
                "HTTP/1.1 204~~HTTP/1.0 200 OK~Server: s~~until the end",
                // A reason in UTF-8 may have the byte that Java takes for a line end.
                "HTTP/1.1 200 \u00c3\u0085ter~Content-Length: 0~~"),
            HTTP_WORDS,
            fenced -> HttpParsers::httpReply));
  }

  private static Reader requests(boolean fenced) {
    HttpWire wire = fenced ? ChromaPortTest.fence("t", "d") : new HttpWire();
    HttpWire checking =
        new HttpWire() {
          @Override
          protected Handling handle(HttpRequest request, byte[] body, Problems problems) {
            assertForwardedWhole(
                request, body, new Input(super.handle(request, body, problems).request()));
            return wire.handle(request, body, problems);
          }
        };
    Codec codec = checking.codec(1, () -> 0, new Problems(stop -> {}));
    return in -> describe(codec.readRequest(in));
  }

  private static void assertForwardedWhole(HttpRequest call, byte[] body, Input forwarded) {
    try {
      HttpRequest again = HttpRequest.read(forwarded);
      assertThat(again.head().line()).isEqualTo(call.head().line());
      assertThat(again.head().readBody(forwarded)).isEqualTo(body);
      assertThat(forwarded.begin()).as("bytes after the request").isFalse();
    } catch (IOException e) {
      throw new AssertionError("the gate cannot read what it forwards", e);
    }
  }

  private static Object httpReply(Input in) throws IOException {
    assertThat(HttpReply.read(in, false)).isEqualTo(HttpReply.of(in.frame(), false));
    HttpRequest call = new HttpRequest("GET", "/", "HTTP/1.1", new HttpHead("", List.of()));
    Input again = new Input(in.frame());
    ArrivingReply passed = new ArrivingReply(again, call, HttpHead.readReply(again), text -> text);
    passed.gather(Long.MAX_VALUE);
    assertThat(HttpReply.of(passed.message(), false)).isEqualTo(HttpReply.of(in.frame(), false));
    return answer(new HttpExchange(call, new byte[0]), in);
  }
}
