package dev.recallcheck.internal.servers.chroma;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Exchange.Action;
import dev.recallcheck.internal.gate.GatedServer;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Meaning.Location;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.gate.Problems;
import dev.recallcheck.internal.gate.RawClient;
import dev.recallcheck.internal.gate.Recorder;
import dev.recallcheck.internal.gate.Traffic.Fate;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.wires.http.HttpReply;
import dev.recallcheck.internal.wires.http.HttpWire;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
public class ChromaPortTest {
  private static final String DATABASES = "/api/v2/tenants/default_tenant/databases";
  private static final String COLLECTIONS = DATABASES + "/default_database/collections";
  private static final String RECORD =
      "{\"ids\":[\"a\"],\"embeddings\":[[0.5,1]],\"documents\":[\"m1\"]}";
  private static final ChromaFence FENCE = fence("default_tenant", "fenced");
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  @RegisterExtension final GatedServer setup = new GatedServer(ServerTypes.named("chroma"));

  private final Recorder traffic = setup.traffic;

  /** A fence whose borrower lets the layer have any name. */
  public static ChromaFence fence(String tenant, String database) {
    ChromaFence.Borrower generous =
        new ChromaFence.Borrower() {
          @Override
          public boolean claim(String collection) {
            return true;
          }

          @Override
          public boolean owns(String collection) {
            return true;
          }

          @Override
          public void denied(String problem) {}
        };
    return new ChromaFence(tenant, database, Map.of("X-Chroma-Token", "ours"), generous);
  }

  private static HttpRequest.Builder to(Port port, String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port.number() + path))
        .header("Content-Type", "application/json");
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HTTP.send(request.build(), BodyHandlers.ofString());
  }

  private static HttpResponse<String> post(Port port, String path, String json) throws Exception {
    return send(to(port, path).POST(BodyPublishers.ofString(json)));
  }

  private static String get(Port port, String path) throws Exception {
    return send(to(port, path)).body();
  }

  /** Returns the new collection's path. */
  private static String create(Port port, String name) throws Exception {
    String json = post(port, COLLECTIONS, "{\"name\":\"" + name + "\"}").body();
    return COLLECTIONS + "/" + new ObjectMapper().readTree(json).get("id").asText();
  }

  private Port fenced() throws Exception {
    post(setup.port(), DATABASES, "{\"name\":\"fenced\"}");
    return setup.port(FENCE);
  }

  @Test
  void movesReadShortAndHandshakesAreNotMoves() throws Exception {
    Port port = setup.port();
    assertThat(get(port, "/api/v2/heartbeat")).contains("heartbeat");
    get(port, "/api/v2/auth/identity");
    post(port, create(port, "notes") + "/upsert", RECORD);
    post(port, COLLECTIONS, "{\"name\":\"notes\"}");

    assertThat(traffic.requests())
        .containsExactly(
            "POST collections {\"name\":\"notes\"}",
            "POST upsert {\"ids\":[\"a\"],\"embeddings\":[...],\"documents\":[\"m1\"]}",
            "POST collections {\"name\":\"notes\"}");
    assertThat(traffic.moves().get(1).reply()).isEqualTo("200 {}");
    assertThat(traffic.moves()).map(Exchange::declined).containsExactly(false, false, true);
    assertThat(port.served()).isEqualTo(5);
  }

  @Test
  void anExchangeSaysWhatItDoesToWhichCollection() throws Exception {
    Port port = setup.port();
    String notes = create(port, "ns-notes");
    post(port, notes + "/add", RECORD);
    post(port, notes + "/get", "{}");
    post(port, notes + "/get", "{\"ids\":[\"a\"]}");
    post(port, create(port, "other") + "/add", RECORD);
    List<Exchange> moves = traffic.moves();
    Exchange add = moves.get(1);
    assertThat(moves.subList(0, 3))
        .map(Exchange::action)
        .containsExactly(Action.UNKNOWN, Action.WRITE, Action.READ);
    assertThat(moves.subList(2, 4))
        .map(move -> move.meaning().mayFilter())
        .containsExactly(false, true);
    assertThat(moves)
        .map(add::commutesWith)
        .containsExactly(false, false, false, false, false, true);
    assertThat(moves)
        .map(move -> ((ChromaExchange) move).keepsTo("ns"))
        .containsExactly(true, true, true, true, false, true);
  }

  @Test
  void aChromaThatIsGivenAsAnyServiceIsUnderstoodToo() throws Exception {
    Port port = setup.port(new HttpWire(Map.of("Host", "localhost")));
    post(port, create(port, "notes") + "/get", "{}");

    Exchange get = traffic.moves().get(1);
    assertThat(get.request()).isEqualTo("POST get {}");
    assertThat(get.action()).isEqualTo(Action.READ);
    assertThat(get.meaning().location().type()).isEqualTo(Location.Type.COLLECTION);
  }

  @Test
  void aChunkedBodySentAfterTheGoAheadArrivesWhole() throws Exception {
    Port port = setup.port();
    String notes = create(port, "notes");
    String text = "m".repeat(100_000);
    byte[] body = RECORD.replace("m1", text).getBytes(UTF_8);
    var chunked = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body));
    assertThat(send(to(port, notes + "/add").expectContinue(true).POST(chunked)).statusCode())
        .isEqualTo(201);
    assertThat(post(port, notes + "/get", "{}").body()).contains(text);
    assertThat(port.served()).isEqualTo(3);
  }

  @Test
  void oneConnectionCarriesHeadAndGetUntilItIsAskedToClose() throws IOException {
    RawClient wire = setup.wire(setup.port());
    wire.send("HEAD " + COLLECTIONS + " HTTP/1.1", "Host: h", "");
    wire.send("GET " + COLLECTIONS + " HTTP/1.1", "Host: h", "Connection: close", "");
    assertThat(wire.response(true).status()).isEqualTo(200);
    assertThat(wire.response(false)).isEqualTo(new HttpReply(200, "[]"));
    assertThat(wire.ends()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"DROP_REQUEST, 0", "DROP_REPLY, 1"})
  void aDropFailsTheCallAndOnlyADroppedReplyLeavesAnEffect(Fate fate, String count)
      throws Exception {
    Port port = setup.port();
    String notes = create(port, "notes");
    traffic.decide("POST add", fate);
    assertThatThrownBy(() -> post(port, notes + "/add", RECORD)).isInstanceOf(IOException.class);
    assertThat(get(port, notes + "/count")).isEqualTo(count);
  }

  @Test
  void aRefusalIsA503WithNoEffect() throws Exception {
    Port port = setup.port();
    String notes = create(port, "notes");
    traffic.decide("POST add", Fate.REFUSE);
    HttpResponse<String> refused = post(port, notes + "/add", RECORD);
    assertThat(refused.statusCode()).isEqualTo(503);
    assertThat(refused.body()).startsWith("{\"error\":\"Unavailable\",\"message\":");
    assertThat(get(port, notes + "/count")).isEqualTo("0");
  }

  @Test
  void redisCommandsSentToAnHttpPortAreNamed() throws IOException {
    Port port = setup.port();
    assertThat(setup.wire(port).send("*1", "$4", "PING").response(false).status()).isEqualTo(400);
    assertThat(port.trouble()).isEqualTo("the layer sent a Redis command to an HTTP port");
  }

  @Test
  void behindAFenceEveryNameLeadsToTheFencedDatabase() throws Exception {
    Port port = fenced();
    assertThat(post(port, "/api/v2/tenants", "{\"name\":\"acme\"}").statusCode()).isEqualTo(200);
    assertThat(post(port, DATABASES, "{\"name\":\"other\"}").statusCode()).isEqualTo(200);
    assertThat(get(port, "/api/v2/tenants/acme/databases/other")).contains("\"fenced\"");
    String notes = create(port, "notes");
    post(port, notes + "/add", RECORD);

    assertThat(get(setup.port(FENCE), notes + "/count")).isEqualTo("1");
    Port open = setup.port();
    assertThat(get(open, COLLECTIONS)).isEqualTo("[]");
    assertThat(get(open, DATABASES + "/fenced/collections?limit=5")).contains("\"notes\"");
    assertThat(get(open, DATABASES)).doesNotContain("other");
    assertThat(port.trouble()).isNull();
  }

  @Test
  void aCollectionOfAnotherDatabaseIsOutOfReachByNameAndById() throws Exception {
    Port open = setup.port();
    String theirs = create(open, "theirs");
    Port port = fenced();
    assertThat(post(port, theirs + "/add", RECORD).statusCode()).isEqualTo(404);
    assertThat(send(to(port, COLLECTIONS + "/theirs").DELETE()).statusCode()).isEqualTo(404);
    assertThat(get(open, theirs + "/count")).isEqualTo("0");
    assertThat(port.trouble()).endsWith("which is not in default_tenant/fenced");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "POST /api/v2/reset",
        "POST /api/v1/reset",
        "POST //api/v2/%72eset",
        "GET /api/v2/collections/a:b:c",
        "PATCH /api/v2/tenants/default_tenant",
        "GET " + DATABASES,
        "DELETE " + DATABASES + "/default_database",
        "DELETE " + COLLECTIONS + "/..",
        "DELETE " + COLLECTIONS + "/%2E%2e",
        "DELETE " + COLLECTIONS + "/..%2f..%2fdefault_database",
        "DELETE " + COLLECTIONS + "/%252e%252e"
      })
  void aRequestThatReachesFurtherIsRefused(String request) throws Exception {
    Port port = setup.port(FENCE);
    RawClient wire = setup.wire(port).send(request + " HTTP/1.1", "Host: h", "");
    assertThat(wire.response(false).status()).isEqualTo(403);
    assertThat(port.trouble()).startsWith("the gate refused " + request);
    assertThat(traffic.moves()).isEmpty();
  }

  @Test
  void theFencesHeadersReplaceTheLayers() throws IOException {
    String request =
        "GET /api/v2/version HTTP/1.1\r\nAccept: */*\r\n"
            + "Authorization: theirs\r\nX-CHROMA-TOKEN: theirs\r\n\r\n";
    Codec codec = FENCE.codec(1, () -> 0, new Problems(stop -> {}));
    assertThat(codec.readRequest(new Input(request.getBytes(UTF_8))).handling().request())
        .asString(UTF_8)
        .isEqualTo("GET /api/v2/version HTTP/1.1\r\naccept: */*\r\nx-chroma-token: ours\r\n\r\n");
  }
}
