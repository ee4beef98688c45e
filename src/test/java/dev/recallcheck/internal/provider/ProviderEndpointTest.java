package dev.recallcheck.internal.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.adapter.ChatModel;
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
    return JSON.readTree(
        post(ENDPOINT.open(null, false).embedderUrl() + "/embeddings", body, status));
  }

  private static String post(String url, String body, int status) throws Exception {
    HttpResponse<String> response =
        HttpClient.newHttpClient()
            .send(
                HttpRequest.newBuilder(URI.create(url))
                    .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                    .build(),
                HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    return response.body();
  }

  private static String complete(ChatModel chat, String more) throws Exception {
    String messages =
        "[{'role':'system','content':'Sum up m1'},{'role':'user','content':[{'type':'text','text':'m2 tea. New: m3, m1'}]}]";
    return post(chat.url() + "/chat/completions", "{'messages':" + messages + more + "}", 200);
  }

  private static String content(String completion) throws IOException {
    return JSON.readTree(completion).at("/choices/0/message/content").asText();
  }

  @Test
  void theChatModelNamesEachTokenOfItsPromptPlainlyStreamedAndAsJson() throws Exception {
    ChatModel chat = ENDPOINT.open(null, false).chat();
    assertThat(content(complete(chat, ""))).isEqualTo("Mentioned: m1, m2, m3.");
    assertThat(content(complete(chat, ",'response_format':{'type':'json_object'}")))
        .isEqualTo("{\"facts\": [\"m1\", \"m2\", \"m3\"]}");

    List<String> events = List.of(complete(chat, ",'stream':true").split("\n\n", 0));
    StringBuilder streamed = new StringBuilder();
    for (String event : events.subList(0, events.size() - 1)) {
      streamed.append(
          JSON.readTree(event.substring("data: ".length()))
              .at("/choices/0/delta/content")
              .asText());
    }
    assertThat(streamed).hasToString("Mentioned: m1, m2, m3.");
    assertThat(events).endsWith("data: [DONE]");
  }

  @Test
  void anAdapterShapesTheReplyAlikeForACallAndOverHttp() throws Exception {
    ChatModel chat =
        ENDPOINT
            .open(null, false)
            .chat()
            .replying("{\"mémoire\": [%s]}", "<%s?>")
            .readingFrom("New:");
    assertThat(List.of(content(complete(chat, "")), chat.reply("New: m2. New: m3 m1")))
        .containsOnly("{\"mémoire\": [<m3?>, <m1?>]}");
  }

  @Test
  void azuresPathNamesTheModel() throws Exception {
    String url =
        ENDPOINT.open(null, false).embedderUrl()
            + "/openai/deployments/recallcheck-2/embeddings?api-version=1";
    JsonNode vector = JSON.readTree(post(url, "{'input':'m1'}", 200)).at("/data/0/embedding");
    assertThat(JSON.convertValue(vector, float[].class))
        .isEqualTo(WordEmbedder.version(2).embed("m1"));
  }

  @Test
  void aStrictEmbedderRefusesAnEmptyTextAndALongOne() throws Exception {
    ProviderAccess strict = ENDPOINT.open(null, true);
    assertThat(post(strict.embedderUrl() + "/embeddings", "{'input':['m1','']}", 400))
        .contains("cannot be empty");
    assertThatThrownBy(() -> strict.embedder(WordEmbedder.FIRST).embed("a".repeat(40_000)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("8192 tokens");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /embeddings       | {'input':[[1,2]]}                       | token arrays
          /chat/completions | {'messages':[],'tool_choice':'required'} | call a tool
          /responses        | {}                                      | Responses API
          """)
  void whatItDoesNotHaveEndsTheCheckByName(String route, String body, String name)
      throws Exception {
    try (Provider provider = new Provider()) {
      assertThat(post(provider.open(null, false).embedderUrl() + route, body, 400)).contains(name);
      assertThatThrownBy(provider::requireSound).hasMessageContaining(name);
    }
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
    assertThat(post(" ".repeat((64 << 20) + 1), 400).at("/error/message").asText())
        .contains("more than 64 MB");
    assertThatThrownBy(ENDPOINT::requireSound).hasMessageContaining("past its limit");
  }
}
