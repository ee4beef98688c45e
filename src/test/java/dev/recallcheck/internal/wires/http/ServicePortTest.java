package dev.recallcheck.internal.wires.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.gate.RawClient;
import dev.recallcheck.internal.gate.Recorder;
import dev.recallcheck.internal.gate.Traffic.Fate;
import dev.recallcheck.internal.gate.Upstream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The test plays the user's HTTP service, byte by byte. In its texts, ~ stands for CRLF. */
@Timeout(60)
class ServicePortTest {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final String service = "127.0.0.1:" + listener.getLocalPort();
  private final Recorder traffic = new Recorder();
  private final Port port = Port.open(new Service(), traffic, () -> 0);
  private final String gate = "127.0.0.1:" + port.number();
  private final RawClient layer = new RawClient(port);

  ServicePortTest() throws IOException {}

  private final class Service implements Upstream {
    @Override
    public boolean owned() {
      return false;
    }

    @Override
    public Socket connect() throws IOException {
      return new Socket(listener.getInetAddress(), listener.getLocalPort());
    }

    @Override
    public GatedWire wire() {
      return new HttpWire(Map.of("Host", service));
    }
  }

  @AfterEach
  void close() throws IOException {
    layer.close();
    port.close();
    listener.close();
  }

  /** Sends a request without a body, and gives the service's end once it has come. */
  private Socket ask(String method) throws IOException {
    layer.send(method + " /a HTTP/1.1", "");
    Socket server = listener.accept();
    HttpRequest.read(new Input(server));
    return server;
  }

  private static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.replace("~", "\r\n").getBytes(ISO_8859_1));
  }

  private void expect(String text) throws IOException {
    String wanted = text.replace("~", "\r\n");
    assertThat(layer.socket.getInputStream().readNBytes(wanted.length()))
        .asString(ISO_8859_1)
        .isEqualTo(wanted);
  }

  @ParameterizedTest
  @CsvSource({
    "m.test:8, false, http://M.test:8/a?b, http://gate/a?b",
    "m.test:8, false, '<//m.test:8>, m.test:8', '<//gate>, gate'",
    "m.test:8, false, http:\\/\\/m.test:8\\/a, http:\\/\\/gate\\/a",
    "m.test, true, https://m.test/a http://m.test https://m.test:443, http://gate/a http://gate http://gate",
    "m.test, false, http://m.test/a https://m.test/a, http://gate/a https://m.test/a",
    "localhost:8, false, http://127.0.0.1:8/ http://[::1]:8/, http://gate/ http://gate/",
    "m.test:8, false, //m.test:80 //m.test/ //am.test:8 a.m.test:8, //m.test:80 //m.test/ //am.test:8 a.m.test:8",
    "m.test, false, m.test //m.test.example //m.test:8, m.test //m.test.example //m.test:8"
  })
  void onlyTheServicesOwnAddressBecomesTheGates(
      String host, boolean tls, String text, String translated) {
    assertThat(new Addresses(host, tls, "gate").translate(text)).isEqualTo(translated);
  }

  @Test
  void headersAndCookiesLeadBackToTheGate() throws IOException {
    try (Socket server = ask("GET")) {
      write(
          server,
          "HTTP/1.1 204 OK~Link: <http://%s/b>~Alt-Svc: h3=\":1\"~Set-Cookie: a=b; Secure; Domain=m.test; Path=/~~"
              .formatted(service));
      expect("HTTP/1.1 204 OK~Link: <http://%s/b>~Set-Cookie: a=b; Path=/~~".formatted(gate));
    }
  }

  @Test
  void aLinkToTheNextPageLeadsToTheGateAlthoughItIsCompressed() throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(packed)) {
      gzip.write("{\"next\":\"http://%s/a?2\"}".formatted(service).getBytes(ISO_8859_1));
    }
    try (Socket server = ask("GET")) {
      write(
          server, "HTTP/1.1 200 OK~Content-Encoding: gzip~Content-Length: " + packed.size() + "~~");
      packed.writeTo(server.getOutputStream());
      assertThat(layer.response(false).body()).isEqualTo("{\"next\":\"http://%s/a?2\"}", gate);
    }
  }

  @Test
  void theServiceIsOfferedOnlyCompressionsThatATraceCanShow() throws IOException {
    layer.send("GET /a HTTP/1.1", "Accept-Encoding: br, gzip;q=0.5, zstd", "");
    try (Socket server = listener.accept()) {
      assertThat(HttpRequest.read(new Input(server)).head().values("accept-encoding"))
          .containsExactly("gzip;q=0.5");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"text/event-stream", "text/plain"})
  void aStreamFlowsAndItsConnectionServesAgainOnceItEnds(String type) throws Exception {
    String head = "HTTP/1.1 200 OK~Content-Type: " + type + "~Transfer-Encoding: chunked~~";
    try (Socket server = ask("POST")) {
      for (String part : new String[] {head, "2~m1~", "2~m2~", "0~~"}) {
        write(server, part);
        expect(part);
      }
    }
    try (Socket server = ask("GET")) {
      write(server, "HTTP/1.1 204 OK~~");
      expect("HTTP/1.1 204 OK~~");
    }
    traffic.awaitEnded(2);
    assertThat(traffic.endedMoves()).map(Exchange::reply).containsExactly("200 m1m2", "204");
  }

  @Test
  void aStreamWithoutChunksEndsWithItsConnection() throws Exception {
    try (Socket server = ask("GET")) {
      for (String part : new String[] {"HTTP/1.0 200 OK~~m1", "m2"}) {
        write(server, part);
        expect(part);
      }
    }
    assertThat(layer.socket.getInputStream().read()).isEqualTo(-1);
  }

  @Test
  void aDroppedStreamIsCutOnlyOnceTheServiceHasHadTimeToFinish() throws Exception {
    traffic.onAdmit = exchange -> Fate.DROP_REPLY;
    try (Socket server = ask("POST")) {
      write(server, "HTTP/1.1 200 OK~Content-Type: text/event-stream~Transfer-Encoding: chunked~~");
      Thread.sleep(60);
      write(server, "6~stored~0~~");
      assertThat(layer.ends()).isTrue();
    }
    assertThat(traffic.moves()).map(Exchange::reply).containsExactly("200 stored");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\026\003\001 hello~", "PRI * HTTP/2.0~~", "GET / HTTP/1.1~Upgrade: websocket~~"})
  void aProtocolThatTheGateDoesNotSpeakEndsTheCheck(String request) throws IOException {
    write(layer.socket, request);
    assertThat(layer.response(false).status()).isEqualTo(400);
    assertThat(traffic.events()).containsExactly("overflowed");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aMistakeInsideTheGateEndsTheCheckBeforeTheLayerMeetsIt(boolean early) throws IOException {
    Recorder.Rule mistake =
        exchange -> {
          throw new IndexOutOfBoundsException();
        };
    if (early) {
      traffic.onAdmit = mistake;
      layer.send("GET /a HTTP/1.1", "");
    } else {
      traffic.onReply = mistake;
      try (Socket server = ask("GET")) {
        write(server, "HTTP/1.1 204 OK~~");
      }
    }
    assertThat(layer.ends()).isTrue();
    assertThat(traffic.events()).contains("overflowed");
  }
}
