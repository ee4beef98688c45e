package dev.recallcheck.internal.wires.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.fuzz.Fuzzer;
import dev.recallcheck.internal.gate.FramingException;
import dev.recallcheck.internal.gate.Input;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpCodecTest {

  /** Hands over one byte at a time, so that every frame is split in every place. */
  private static Input trickle(String text) {
    return new Input(Fuzzer.inPieces(text, 1, new Random(1)));
  }

  @Test
  void headersAreLimited() {
    for (String headers :
        List.of("a: b\n".repeat(1001), ("a: " + "b".repeat(600_000) + "\n").repeat(2))) {
      assertThatThrownBy(() -> HttpRequest.read(trickle("GET / HTTP/1.1\n" + headers)))
          .hasMessageContaining("HTTP headers");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "200 OK~Content-Length: 2~~hiNEXT, hi, NEXT",
    "200 OK~Transfer-Encoding: chunked~~1;x=y~h~1~i~0~Trailer: 1~~NEXT, hi, NEXT",
    "200 OK~~hi there, hi there, ''",
    "204 No Content~~NEXT, '', NEXT",
    "304 Not Modified~Content-Length: 9~~NEXT, '', NEXT",
    "100 Continue~~NEXT, '', NEXT"
  })
  void everyKindOfHttpBodyIsFramedExactly(String spelled, String body, String rest)
      throws IOException {
    Input in = trickle("HTTP/1.1 " + spelled.replace("~", "\r\n"));
    assertThat(HttpReply.read(in, false).body()).isEqualTo(body);
    assertThat(new String(in.rest(), ISO_8859_1)).isEqualTo(rest);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Content-Length: 1~Content-Length: 2~~ab",
        "Content-Length: -1~~",
        "Content-Length: 999999999999~~",
        "Content-Length : 1~~a",
        "Transfer-Encoding: gzip~~",
        "Transfer-Encoding: chunked~~zz~"
      })
  void anAmbiguousHttpBodyIsAFramingError(String spelled) {
    Input in = trickle("POST / HTTP/1.1\r\n" + spelled.replace("~", "\r\n"));
    assertThatThrownBy(() -> HttpRequest.read(in).head().readBody(in))
        .isInstanceOf(FramingException.class);
  }

  @Test
  void anUpgradeToHttp2IsNotForwarded() throws IOException {
    HttpRequest call =
        HttpRequest.read(
            trickle(
                "GET /a HTTP/1.1\r\nConnection: Upgrade, HTTP2-Settings\r\nHost: h\r\n"
                    + "HTTP2-Settings: AAEAAEAA\r\nUpgrade: h2c\r\n\r\n"));
    assertThat(
            new String(
                call.forward(call.target(), call.head(), new byte[0], reply -> reply).request(),
                ISO_8859_1))
        .isEqualTo("GET /a HTTP/1.1\r\nhost: h\r\n\r\n");
  }
}
