package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.wires.http.HttpHead;
import dev.recallcheck.internal.wires.http.HttpReply;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;

/**
 * One HTTP request, on a socket that the caller opened. The JDK's clients cannot use a given
 * socket, follow the JVM's proxy settings, and take longer to load than Chroma to start.
 */
public final class Http {

  /** Header names are in lower case. */
  public record Reply(int status, Map<String, String> headers, String body) {}

  private Http() {}

  public static Reply send(
      Socket socket, String method, String path, Map<String, String> headers, String json)
      throws IOException {
    StringBuilder request = new StringBuilder(method + " " + path + " HTTP/1.1\r\n");
    headers.forEach((name, value) -> request.append(name + ": " + value + "\r\n"));
    request.append("Content-Length: " + json.getBytes(UTF_8).length + "\r\n");
    request.append("Content-Type: application/json\r\nConnection: close\r\n\r\n" + json);
    socket.getOutputStream().write(request.toString().getBytes(UTF_8));
    Input in = new Input(socket.getInputStream());
    try {
      HttpReply reply = HttpReply.read(in, false);
      return new Reply(reply.status(), headers(new Input(in.frame())), reply.body());
    } catch (FramingException e) {
      throw new ProtocolException("the answer is not valid HTTP (" + e.getMessage() + ")");
    }
  }

  private static Map<String, String> headers(Input frame) throws IOException {
    Map<String, String> headers = new HashMap<>();
    HttpHead.read(frame.line(), frame).headers().forEach(h -> headers.put(h.name(), h.value()));
    return headers;
  }
}
