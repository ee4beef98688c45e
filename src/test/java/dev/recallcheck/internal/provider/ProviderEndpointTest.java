package dev.recallcheck.internal.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.model.WordEmbedder;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProviderEndpointTest {
  private static final Provider ENDPOINT = new Provider();
  private static final ObjectMapper JSON = new ObjectMapper();

  @AfterAll
  static void close() {
    ENDPOINT.close();
  }

  private static JsonNode post(String body, int status) throws Exception {
    HttpResponse<String> response =
        HttpClient.newHttpClient()
            .send(
                HttpRequest.newBuilder(
                        URI.create(ENDPOINT.open(null, false).embedderUrl() + "/embeddings"))
                    .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                    .build(),
                HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    return JSON.readTree(response.body());
  }

  @Test
  void aBatchGetsTheEmbeddersFloatsInOrder() throws Exception {
    JsonNode data = post("{'model':'recallcheck-2','input':['m1','']}", 200).path("data");

    assertThat(data.findValuesAsText("index")).containsExactly("0", "1");
    assertThat(data.findValues("embedding"))
        .map(vector -> JSON.convertValue(vector, float[].class))
        .containsExactly(WordEmbedder.version(2).embed("m1"), WordEmbedder.version(2).embed(""));
  }

  @Test
  void base64IsLittleEndianFloatsAndMoreDimensionsAreZeros() throws Exception {
    JsonNode answer = post("{'input':'m1','encoding_format':'base64','dimensions':1536}", 200);
    ByteBuffer bytes =
        ByteBuffer.wrap(Base64.getDecoder().decode(answer.at("/data/0/embedding").asText()));
    float[] vector = new float[bytes.remaining() / Float.BYTES];
    bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(vector);

    assertThat(vector).isEqualTo(Arrays.copyOf(WordEmbedder.FIRST.embed("m1"), 1536));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'input':                            | not valid JSON
      {}                                   | has no "input"
      {'input':[[1,2]]}                    | not token numbers
      {'input':'a','dimensions':3}         | from 16 to 8192
      {'input':'a','encoding_format':'i8'} | one of float, base64
      """)
  void aBadRequestNamesItsCause(String body, String cause) throws Exception {
    assertThat(post(body, 400).at("/error/message").asText()).contains(cause);
  }

  @Test
  void aClientCanAskAgainAfterManyOthersHaveLeftTheirConnectionsOpen() throws Exception {
    List<Socket> left = new ArrayList<>();
    try {
      for (int i = 0; i < 220; i++) {
        Socket socket = new Socket("127.0.0.1", ENDPOINT.open(null, false).embedderUrl().getPort());
        left.add(socket);
        if (!ask(socket).contains("connection: close")) {
          assertThat(ask(socket)).as("connection %s", i).startsWith("http/1.1 200");
        }
      }
    } finally {
      for (Socket socket : left) {
        socket.close();
      }
    }
  }

  /** The whole reply, in lower case. */
  private static String ask(Socket socket) throws IOException {
    String request = "POST /v1/embeddings HTTP/1.1\r\nContent-Length: 13\r\n\r\n{\"input\":\"a\"}";
    socket.getOutputStream().write(request.getBytes(UTF_8));
    var reply = new StringBuilder();
    for (int next = 0; next >= 0 && reply.indexOf("}}") < 0; reply.append((char) next)) {
      next = socket.getInputStream().read();
    }
    return reply.toString().toLowerCase(Locale.ROOT);
  }

  @Test
  void aRequestPastTheLimitIsRefused() throws Exception {
    assertThat(post(" ".repeat((64 << 20) + 1), 413).at("/error/message").asText())
        .contains("larger than 64 MB");
    assertThatThrownBy(ENDPOINT::requireSound).hasMessageContaining("past its limit");
  }
}
