package dev.recallcheck.internal.wires.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.gate.Input;
import java.io.IOException;
import java.io.UncheckedIOException;

/** An HTTP response, without its headers and its compression. */
public record HttpReply(int status, String body) {

  /** If {@code bodiless}, it answers a HEAD request. */
  public static HttpReply read(Input in, boolean bodiless) throws IOException {
    HttpHead head = HttpHead.readReply(in);
    if (bodiless || head.isBodiless()) {
      return new HttpReply(head.status(), "");
    }
    byte[] body = head.delimitsBody() ? head.readBody(in) : in.rest();
    return new HttpReply(head.status(), new String(head.decode(body), UTF_8));
  }

  /** Decodes a frame that is known to be whole. */
  public static HttpReply of(byte[] frame, boolean bodiless) {
    try {
      return read(new Input(frame), bodiless);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
