package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** One tab of a headless Chromium from PATH, driven over the DevTools protocol. */
final class Browser implements WebSocket.Listener, AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int PATIENCE_SECONDS = 60;

  private final Process process;
  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final StringBuilder partial = new StringBuilder();
  private final List<JsonNode> events = new ArrayList<>();
  private WebSocket socket;
  private String session;
  private int calls;

  Browser(Path profile) throws IOException {
    String flags =
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync"
            + " --disable-background-networking --disable-component-update --remote-debugging-port=0"
            + ("root".equals(System.getProperty("user.name")) ? " --no-sandbox" : "");
    List<String> command = new ArrayList<>(List.of(flags.split(" ")));
    command.add("--user-data-dir=" + profile);
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  void connect(Path profile) throws Exception {
    Path address = profile.resolve("DevToolsActivePort");
    for (int i = 0; !Files.exists(address) || Files.readAllLines(address).size() < 2; i++) {
      assertThat(process.isAlive() && i < PATIENCE_SECONDS * 10).as("Chromium starts").isTrue();
      Thread.sleep(100);
    }
    URI uri = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(address)));
    socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(uri, this).get();
    String tab = send("Target.createTarget", Map.of("url", "about:blank")).get("targetId").asText();
    session =
        send("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .asText();
    for (String domain : List.of("Page", "Network", "Log")) {
      send(domain + ".enable", Map.of());
    }
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
    partial.append(text);
    if (last) {
      messages.add(partial.toString());
      partial.setLength(0);
    }
    from.request(1);
    return null;
  }

  JsonNode send(String method, Map<String, ?> parameters) throws Exception {
    int id = ++calls;
    var call = JSON.createObjectNode().put("id", id).put("method", method);
    call.set("params", JSON.valueToTree(parameters));
    socket
        .sendText((session == null ? call : call.put("sessionId", session)).toString(), true)
        .get();
    JsonNode answer = await(message -> message.path("id").asInt() == id);
    assertThat(answer.has("error")).as(answer.toString()).isFalse();
    return answer.get("result");
  }

  private JsonNode await(Predicate<JsonNode> wanted) throws Exception {
    while (true) {
      String text = messages.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
      assertThat(text).as("Chromium answers").isNotNull();
      JsonNode message = JSON.readTree(text);
      if (wanted.test(message)) {
        return message;
      }
      events.add(message);
    }
  }

  void open(Path page, int width, String scheme) throws Exception {
    send(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    send(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    events.clear();
    send("Page.navigate", Map.of("url", page.toUri().toString()));
    if (events("Page.loadEventFired").isEmpty()) {
      await(message -> message.path("method").asText().equals("Page.loadEventFired"));
    }
  }

  /** The value of an expression in the page, which the page's own policy does not bind. */
  JsonNode value(String expression) throws Exception {
    JsonNode result =
        send("Runtime.evaluate", Map.of("expression", expression, "returnByValue", true));
    assertThat(result.has("exceptionDetails")).as(result.toString()).isFalse();
    return result.at("/result/value");
  }

  /** The events of one kind since the page was opened. */
  List<JsonNode> events(String method) {
    return events.stream().filter(event -> event.path("method").asText().equals(method)).toList();
  }

  @Override
  public void close() {
    List<ProcessHandle> helpers = process.descendants().toList();
    process.destroy();
    process.onExit().join();
    helpers.forEach(ProcessHandle::destroyForcibly);
    helpers.forEach(Commands::awaitGone);
  }
}
