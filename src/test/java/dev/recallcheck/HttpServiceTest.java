package dev.recallcheck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user's own HTTP memory service, behind the gate. */
class HttpServiceTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @TempDir Path reports;
  private final Map<String, String> lists = new ConcurrentHashMap<>();
  private HttpServer service;

  /** Keeps lines of text under a key: GET reads them, PUT replaces them, and POST adds to them. */
  @BeforeEach
  void start() throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    service = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    service.createContext(
        "/api/lists",
        exchange -> {
          String key = exchange.getRequestURI().getRawQuery();
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          boolean known =
              "Bearer s3cret".equals(exchange.getRequestHeaders().getFirst("Authorization"));
          boolean replaces = exchange.getRequestMethod().equals("PUT");
          byte[] held =
              lists.merge(key, body, (old, more) -> replaces ? more : old + more).getBytes(UTF_8);
          exchange.sendResponseHeaders(known ? 200 : 401, 0);
          exchange.getResponseBody().write(held);
          exchange.close();
        });
    service.start();
  }

  @AfterEach
  void stop() {
    service.stop(0);
  }

  private static class Client implements ConversationMemory {
    final Context context;

    Client(Context context) {
      this.context = context;
    }

    String key(String user, String session) {
      return context.namespace() + user.length() + ":" + user + session;
    }

    URI uri(String user, String session) {
      return URI.create(context.url() + "/lists?" + URLEncoder.encode(key(user, session), UTF_8));
    }

    String send(String method, String user, String session, String body) throws Exception {
      HttpResponse<String> response =
          CLIENT.send(
              HttpRequest.newBuilder(uri(user, session))
                  .method(method, HttpRequest.BodyPublishers.ofString(body))
                  .build(),
              HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() != 200) {
        throw new IOException("status " + response.statusCode());
      }
      return response.body();
    }

    static String lines(List<Message> messages) {
      return messages.stream()
          .map(m -> JSON.valueToTree(m.content()) + "\n")
          .collect(Collectors.joining());
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      send("POST", user, session, lines(messages));
    }

    @Override
    public List<Message> history(String user, String session) throws Exception {
      List<Message> messages = new ArrayList<>();
      for (String line : send("GET", user, session, "").lines().toList()) {
        messages.add(Message.of(JSON.readTree(line).asText()));
      }
      return messages;
    }
  }

  private Result check(Adapter.Factory<Client> layer) {
    return RecallCheck.conversation(layer)
        .on(Server.http("http://:s3cret@127.0.0.1:" + service.getAddress().getPort() + "/api"))
        .seed(1)
        .scenarios(24)
        .stopAtFirstFinding()
        .reportsIn(reports)
        .run();
  }

  @Test
  void aCorrectClientPassesTheFaultsThatNeedNoRestartAndNeverSeesTheToken() {
    Result result = check(Client::new);

    assertThat(result.toString())
        .startsWith("pass: ")
        .contains("drop-reply ", "restart, kill (the server is yours)")
        .doesNotContain("s3cret");
  }

  @Test
  void aGetThenPutIsARaceThatAlwaysReplays() {
    Result result =
        check(
            context ->
                new Client(context) {
                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    send("PUT", user, session, send("GET", user, session, "") + lines(messages));
                  }
                });

    assertThat(result.findings())
        .singleElement()
        .asString()
        .contains("lost-write", "3 steps", "replays 10/10", "PUT /api/lists");
  }

  @Test
  void aKeyInTheQueryIsInNoReportAlthoughAnErrorQuotesItBare() throws IOException {
    Result result =
        check(
            context ->
                new Client(context) {
                  @Override
                  URI uri(String user, String session) {
                    return URI.create(super.uri(user, session) + "&api_key=hunter2key");
                  }

                  @Override
                  public List<Message> history(String user, String session) throws Exception {
                    if (super.history(user, session).size() > 1) {
                      throw new IOException("hunter2key is refused, and so is Bearer other5key");
                    }
                    return super.history(user, session);
                  }
                });

    assertThat(result.toString()).contains("*** is refused").doesNotContain("hunter2", "other5");
    try (Stream<Path> files = Files.list(reports)) {
      assertThat(files)
          .hasSize(4)
          .allSatisfy(f -> assertThat(f).content().doesNotContain("hunter2", "other5", "s3cret"))
          .anySatisfy(f -> assertThat(f).content().contains("api_key=***"));
    }
  }

  @Test
  void theTokenOfTheUrlIsInNoReportAlthoughTheServiceRepeatsIt() throws IOException {
    service.createContext(
        "/api/refused",
        exchange -> {
          String login = exchange.getRequestHeaders().getFirst("Authorization");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(login.replace("Bearer", "no quota for").getBytes(UTF_8));
          exchange.close();
        });
    Result result =
        check(
            context ->
                new Client(context) {
                  @Override
                  URI uri(String user, String session) {
                    return user.isEmpty() && session.equals("quota")
                        ? URI.create(context.url() + "/refused")
                        : super.uri(user, session);
                  }

                  @Override
                  public List<Message> history(String user, String session) throws Exception {
                    if (super.history(user, session).size() > 1) {
                      throw new IOException(send("GET", "", "quota", ""));
                    }
                    return super.history(user, session);
                  }
                });
    assertThat(result.toString()).contains("no quota for ***").doesNotContain("s3cret");
    try (Stream<Path> files = Files.list(reports)) {
      assertThat(files)
          .hasSize(4)
          .allSatisfy(f -> assertThat(f).content().doesNotContain("s3cret"));
    }
  }

  @Test
  void aTokenThatWouldEndItsHeaderIsRefused() {
    Server server = Server.http("http://:a%0D%0Ab@127.0.0.1:" + service.getAddress().getPort());
    assertThatThrownBy(RecallCheck.conversation(Client::new).on(server).reportsIn(reports)::run)
        .hasMessageContaining("a token that no HTTP header can carry");
  }

  @Test
  void dataOfAnotherNamespaceAndUserIsALeak() {
    Result result =
        check(
            context ->
                new Client(context) {
                  @Override
                  String key(String user, String session) {
                    return session;
                  }
                });

    assertThat(result.findings()).extracting(Finding::anomaly).containsExactly("leak");
  }

  @Test
  void aLeaseThatTheServiceKeepsIsNotExercisedAndNoHang() {
    Map<String, Long> leases = new ConcurrentHashMap<>();
    service.createContext(
        "/api/locks",
        exchange -> {
          String key = exchange.getRequestURI().getRawQuery();
          long until = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
          boolean done =
              exchange.getRequestMethod().equals("DELETE")
                  ? leases.remove(key) != null
                  : leases.merge(key, until, (old, now) -> old < System.nanoTime() ? now : old)
                      == until;
          exchange.sendResponseHeaders(done ? 200 : 423, -1);
          exchange.close();
        });
    Adapter.Factory<Client> locking =
        context ->
            new Client(context) {
              private boolean lock(String method, String user, String session) throws Exception {
                URI lock = URI.create(uri(user, session).toString().replace("/lists?", "/locks?"));
                HttpRequest request =
                    HttpRequest.newBuilder(lock)
                        .method(method, HttpRequest.BodyPublishers.noBody())
                        .build();
                return CLIENT.send(request, HttpResponse.BodyHandlers.discarding()).statusCode()
                    == 200;
              }

              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                while (!lock("POST", user, session)) {
                  Thread.sleep(5);
                }
                super.append(user, session, messages);
                lock("DELETE", user, session);
              }
            };

    Result result =
        RecallCheck.conversation(locking)
            .on(Server.http("http://:s3cret@127.0.0.1:" + service.getAddress().getPort() + "/api"))
            .faults("crash")
            .seed(1)
            .scenarios(17)
            .stopAtFirstFinding()
            .reportsIn(reports)
            .run();

    assertThat(result.toString()).startsWith("pass: ").contains("leases (a call waited for a lock");
  }

  @Test
  void aServiceThatIsDownIsNoVerdict() {
    service.stop(0);

    assertThatThrownBy(() -> check(Client::new))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("nothing is listening there");
  }
}
