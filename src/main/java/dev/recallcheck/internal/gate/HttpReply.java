package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An HTTP response, without its headers and its compression. */
record HttpReply(int status, String body) {
  private static final Pattern LINE = Pattern.compile("(?s)HTTP/1\\.[01] (\\d{3})( .*)?");

  /** If {@code bodiless}, it answers a HEAD request. */
  static HttpReply read(Input in, boolean bodiless) throws IOException {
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

  static boolean isBodiless(int status) {
    return status < 200 || status == 204 || status == 304;
  }

  /** Decodes a frame that is known to be whole. */
  static HttpReply of(byte[] frame, boolean bodiless) {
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

  /** An error body as Chroma writes it. */
  static String error(String name, String message) {
    var json = JsonNodeFactory.instance.objectNode();
    return json.put("error", name).put("message", message).toString();
  }
}
