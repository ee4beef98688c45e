package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.recallcheck.internal.wires.http.HttpReply;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;

/** A bare connection to a port, for what no client library would send. */
public final class RawClient implements AutoCloseable {
  public final Socket socket;

  private final Input in;
  private final Codec resp = GatedWire.of("redis").codec(0, () -> 0, new Problems(stop -> {}));

  public RawClient(Port port) throws IOException {
    socket = new Socket("127.0.0.1", port.number());
    socket.setSoTimeout(20_000);
    in = new Input(socket.getInputStream());
  }

  /** Writes the lines at once, each ended with CRLF. */
  public RawClient send(String... lines) throws IOException {
    socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n").getBytes(ISO_8859_1));
    return this;
  }

  /** The next RESP frames as they came, with a space for each inner CRLF. */
  public List<String> replies(int count) throws IOException {
    List<String> replies = new ArrayList<>();
    while (replies.size() < count && in.begin()) {
      resp.readReply(in, null);
      replies.add(new String(in.frame(), ISO_8859_1).strip().replace("\r\n", " "));
    }
    return replies;
  }

  public HttpReply response(boolean bodiless) throws IOException {
    in.begin();
    return HttpReply.read(in, bodiless);
  }

  /** Whether the next thing to come is the end of the connection. */
  public boolean ends() throws IOException {
    try {
      return !in.begin();
    } catch (SocketException reset) {
      return true;
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
