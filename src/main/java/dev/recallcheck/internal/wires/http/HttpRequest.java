package dev.recallcheck.internal.wires.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.gate.FramingException;
import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Handling.Flag;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Keywords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An HTTP request up to its body. The target is the path with its query. */
public record HttpRequest(String method, String target, String version, HttpHead head) {
  /** Stands in for a request that could not be read. Its connection closes with its answer. */
  static final HttpRequest UNREADABLE =
      new HttpRequest("GET", "/", "HTTP/1.0", new HttpHead("", List.of()));

  private static final Pattern LINE =
      Pattern.compile("([A-Z-]+) ([^\\x00-\\x20]+) (HTTP/1\\.[01])");

  /** The gate frames the body anew, gives the go-ahead itself, and cannot follow an upgrade. */
  private static final Set<String> NOT_FORWARDED =
      Keywords.of("connection expect http2-settings trailer transfer-encoding upgrade");

  static HttpRequest read(Input in) throws IOException {
    if (in.peek() == '*') {
      throw new FramingException("a Redis command to an HTTP port");
    }
    if (in.beginsTls()) {
      throw FramingException.pastLimit("TLS to a plain HTTP port");
    }
    String line = in.line();
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      throw line.startsWith("PRI * ")
          ? FramingException.pastLimit("HTTP/2 to an HTTP/1.1 port")
          : new FramingException("a malformed HTTP request");
    }
    HttpHead head = HttpHead.read(line, in);
    if (head.values("upgrade").contains("websocket")) {
      throw FramingException.pastLimit("a request for a WebSocket");
    }
    return new HttpRequest(parts.group(1), parts.group(2), parts.group(3), head);
  }

  public String path() {
    int query = target.indexOf('?');
    return query < 0 ? target : target.substring(0, query);
  }

  /** With its question mark; empty if there is none. */
  public String query() {
    return target.substring(path().length());
  }

  public boolean isBodiless() {
    return method.equals("HEAD");
  }

  boolean closes() {
    return head.closes(version.equals("HTTP/1.0"));
  }

  /** Forwards this request to another target, with other headers. */
  public Handling forward(String to, HttpHead with, byte[] body, UnaryOperator<byte[]> edit) {
    HttpHead out =
        new HttpHead(method + " " + to + " " + version, with.headers())
            .keep(name -> !NOT_FORWARDED.contains(name))
            .map(header -> new HttpHead.Header(header.name(), header.value()));
    List<String> codings = new ArrayList<>(out.values("accept-encoding"));
    // The server is left to choose among the compressions that the gate can read too.
    if (codings.removeIf(coding -> !HttpHead.CODINGS.contains(coding.split(";", 2)[0].trim()))
        && !codings.isEmpty()) {
      out = out.set("accept-encoding", String.join(", ", codings));
    }
    if (closes() || version.equals("HTTP/1.0")) {
      out = out.set("connection", closes() ? "close" : "keep-alive");
    }
    if (head.delimitsBody()) {
      out = out.set("content-length", body.length);
    }
    return new Handling(out.encode(body), edit, Set.of(Flag.ALONE), this);
  }

  /** The gate's own answer, with a status such as {@code 200 OK}. */
  public Handling answer(String status, JsonNode json) {
    Handling handling = Handling.answer(() -> encode(status, json.toString().getBytes(UTF_8)));
    return closes() ? handling.with(Flag.CLOSES) : handling;
  }

  public Handling error(String status, String name, String message) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    return answer(status, json.put("error", name).put("message", message));
  }

  private byte[] encode(String status, byte[] json) {
    return new HttpHead("HTTP/1.1 " + status, List.of())
        .set("content-type", "application/json")
        .set("content-length", json.length)
        .set("connection", closes() ? "close" : "keep-alive")
        .encode(isBodiless() ? new byte[0] : json);
  }
}
