package dev.recallcheck.internal.wires.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.gate.FramingException;
import dev.recallcheck.internal.gate.Input;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An HTTP response, without its headers and its compression. */
public record HttpReply(int status, String body) {
  private static final Pattern LINE = Pattern.compile("(?s)HTTP/1\\.[01] (\\d{3})( .*)?");

  /** If {@code bodiless}, it answers a HEAD request. */
  public static HttpReply read(Input in, boolean bodiless) throws IOException {
    String line = in.line();
    int status = status(line);
    HttpHead head = HttpHead.read(line, in);
    if (bodiless || isBodiless(status)) {
      return new HttpReply(status, "");
    }
    byte[] body = head.delimitsBody() ? head.readBody(in) : in.rest();
    return new HttpReply(status, new String(head.decode(body), UTF_8));
  }

  static int status(String line) throws FramingException {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      throw new FramingException("a malformed HTTP response");
    }
    return Integer.parseInt(parts.group(1));
  }

  /** The status of a frame that is known to be whole, which need not be decoded for it. */
  static int status(byte[] frame) {
    return Integer.parseInt(new String(frame, "HTTP/1.1 ".length(), 3, UTF_8));
  }

  static boolean isBodiless(int status) {
    return status < 200 || status == 204 || status == 304;
  }

  /** Decodes a frame that is known to be whole. */
  public static HttpReply of(byte[] frame, boolean bodiless) {
    try {
      return read(new Input(frame), bodiless);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static HttpHead jsonHead(String status, int length, boolean closes) {
    return new HttpHead("HTTP/1.1 " + status, List.of())
        .set("content-type", "application/json")
        .set("content-length", Integer.toString(length))
        .set("connection", closes ? "close" : "keep-alive");
  }

  /** The body of an error that is the gate's own. */
  public static String error(String name, String message) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    return json.put("error", name).put("message", message).toString();
  }
}
