package dev.recallcheck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Services that redirect, compress, stream, or serve one connection at a time. */
@Timeout(300)
class HttpMannersTest {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.ALWAYS)
          .build();

  @TempDir Path reports;
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final String address = "127.0.0.1:" + listener.getLocalPort();
  private final Map<String, String> lists = new HashMap<>();

  HttpMannersTest() throws IOException {}

  @AfterEach
  void stop() throws IOException {
    listener.close();
  }

  private record Request(String method, String target, String body) {}

  private interface Manner {
    String reply(Request request) throws IOException;
  }

  /** Keeps a line under each query: GET reads it, PUT replaces it, and POST adds to it. */
  private String apply(Request request) {
    return lists.merge(
        URI.create(request.target).getRawQuery(),
        request.body,
        (old, more) -> request.method.equals("PUT") ? more : old + more);
  }

  /** One worker, which stays with a connection for as long as its client keeps it. */
  private Check<ConversationMemory> check(
      Manner manner, BiFunction<Context, Boolean, Client> layer, boolean racy) {
    Runnable worker =
        () -> {
          while (!listener.isClosed()) {
            try (Socket socket = listener.accept()) {
              serve(socket, manner);
            } catch (IOException | UncheckedIOException gone) {
              // The next connection may fare better.
            }
          }
        };
    CompletableFuture.runAsync(worker, task -> new Thread(task).start());
    return RecallCheck.conversation(context -> layer.apply(context, racy))
        .on(Server.http("http://:s3cret@" + address))
        .seed(1)
        .scenarios(24)
        .stopAtFirstFinding()
        .reportsIn(reports);
  }

  private static void serve(Socket socket, Manner manner) throws IOException {
    var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
    for (String first = in.readLine(); first != null; first = in.readLine()) {
      List<String> head = in.lines().takeWhile(line -> !line.isEmpty()).toList();
      var body = new StringBuilder();
      for (String line : head) {
        for (int left =
                line.startsWith("content-length") ? Integer.parseInt(line.substring(16)) : 0;
            left > 0;
            left--) {
          body.append((char) in.read());
        }
      }
      String[] words = first.split(" ", -1);
      String reply =
          head.contains("authorization: Bearer s3cret")
              ? manner.reply(new Request(words[0], words[1], body.toString()))
              : reply("401 Unauthorized", "");
      socket.getOutputStream().write(reply.getBytes(ISO_8859_1));
    }
  }

  private static String reply(String statusAndHeaders, String body) {
    return "HTTP/1.1 %s\r\nContent-Length: %d\r\n\r\n%s"
        .formatted(statusAndHeaders, body.length(), body);
  }

  private static class Client implements ConversationMemory {
    private final Context context;
    private final boolean racy;

    Client(Context context, boolean racy) {
      this.context = context;
      this.racy = racy;
    }

    String read(InputStream body) throws IOException {
      return new String(body.readAllBytes(), UTF_8);
    }

    private String send(String method, String user, String session, String body) throws Exception {
      String key = context.namespace() + user.length() + ":" + user + session;
      var response =
          CLIENT.send(
              HttpRequest.newBuilder(
                      URI.create(context.url() + "/lists?" + URLEncoder.encode(key, UTF_8)))
                  .method(method, HttpRequest.BodyPublishers.ofString(body))
                  .build(),
              HttpResponse.BodyHandlers.ofInputStream());
      try (InputStream in = response.body()) {
        if (response.statusCode() != 200) {
          throw new IOException("status " + response.statusCode());
        }
        return read(in);
      }
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      String more =
          messages.stream()
              .map(message -> "," + URLEncoder.encode(message.content(), UTF_8))
              .collect(Collectors.joining());
      send(
          racy ? "PUT" : "POST",
          user,
          session,
          (racy ? send("GET", user, session, "") : "") + more);
    }

    @Override
    public List<Message> history(String user, String session) throws Exception {
      return Arrays.stream(send("GET", user, session, "").split(",", -1))
          .skip(1)
          .map(text -> Message.of(URLDecoder.decode(text, UTF_8)))
          .toList();
    }
  }

  private static final class EventClient extends Client {
    EventClient(Context context, boolean racy) {
      super(context, racy);
    }

    @Override
    String read(InputStream body) throws IOException {
      return new BufferedReader(new InputStreamReader(body, UTF_8)).readLine().substring(5);
    }
  }

  private static final class GzipClient extends Client {
    GzipClient(Context context, boolean racy) {
      super(context, racy);
    }

    @Override
    String read(InputStream body) throws IOException {
      return super.read(new GZIPInputStream(body));
    }
  }

  private static void assertRaceFound(Check<ConversationMemory> check, String inTrace) {
    assertThat(check.faults("reopen").run().findings())
        .singleElement()
        .asString()
        .contains("lost-write", "replays 10/10", inTrace);
  }

  @Test
  void aRaceIsFoundBehindAServiceWithOneWorker() {
    assertRaceFound(
        check(request -> reply("200 OK", apply(request)), Client::new, true), "PUT /lists");
  }

  @Test
  void aRaceIsFoundBehindARedirectToTheServicesOwnAddress() {
    Manner addsSlash =
        request ->
            request.target.contains("/?")
                ? reply("200 OK", apply(request))
                : reply(
                    "307 Moved\r\nLocation: http://" + address + request.target.replace("?", "/?"),
                    "");
    assertRaceFound(check(addsSlash, Client::new, true), "PUT /lists/");
  }

  @Test
  void aRedirectToAnotherAddressIsNoVerdict() throws IOException {
    try (var other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String elsewhere = "http://127.0.0.1:" + other.getLocalPort();
      Manner movesLongLists =
          request ->
              request.body.length() > 200
                  ? reply("307 Moved\r\nLocation: " + elsewhere + "/lists?key=hunter2", "")
                  : reply("200 OK", apply(request));

      assertThatThrownBy(check(movesLongLists, Client::new, false)::run)
          .hasMessageContaining("redirects POST /lists to " + elsewhere)
          .hasMessageNotContaining("hunter2");
    }
  }

  @Test
  void theTraceShowsTheTextOfACompressedReply() {
    Manner compresses =
        request -> {
          var bytes = new ByteArrayOutputStream();
          try (var gzip = new GZIPOutputStream(bytes)) {
            gzip.write(apply(request).getBytes(UTF_8));
          }
          return reply("200 OK\r\nContent-Encoding: gzip", bytes.toString(ISO_8859_1));
        };
    assertRaceFound(check(compresses, GzipClient::new, true), "200 ,m");
  }

  private String endlessEvents(Request request) {
    String event = "data:" + apply(request) + "\n\n";
    return "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"
        + "%x\r\n%s\r\n".formatted(event.length(), event);
  }

  @Test
  void aLayerThatReadsOneEventOfAStreamThatStaysOpenPasses() {
    assertThat(
            check(this::endlessEvents, EventClient::new, false)
                .faults("refuse", "crash")
                .scenarios(8)
                .run())
        .asString()
        .startsWith("pass: ");
  }

  @Test
  void aRaceIsFoundBehindStreamsAndItsTraceShowsTheirEvents() {
    assertRaceFound(check(this::endlessEvents, EventClient::new, true), "200 data:,m");
  }

  @Test
  void aReplyThatTheGateCannotReadIsNoVerdict() {
    Manner foldsHeaders =
        request ->
            reply("200 OK" + (request.body.length() > 200 ? "\r\nA: b\r\n c" : ""), apply(request));

    assertThatThrownBy(check(foldsHeaders, Client::new, false)::run)
        .hasMessageContaining("the server sent a malformed HTTP header");
  }

  @Test
  void aServiceThatGoesDownDuringTheCheckIsNoVerdict() {
    Manner stopsListening =
        request -> {
          if (request.body.length() > 200) {
            listener.close();
          }
          return reply("200 OK", apply(request));
        };

    assertThatThrownBy(check(stopsListening, Client::new, false)::run)
        .hasMessageContaining("no longer takes connections");
  }
}
