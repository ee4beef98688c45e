package dev.recallcheck.stores.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One kept-alive HTTP/1.1 connection for JSON. The JDK's clients will not do: they may send a
 * request again when a connection breaks, and on Java 17 the newer one cannot be closed.
 */
final class HttpConnection implements Closeable {
  private static final int TIMEOUT_MILLIS = 60_000;

  private final String host;
  private final int port;
  private @Nullable Socket socket;

  record Reply(int status, String body) {}

  HttpConnection(String host, int port) {
    this.host = host;
    this.port = port;
  }

  Reply send(String method, String path, String json) throws IOException {
    Socket open = connected();
    String authority = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    String request =
        String.join(
            "\r\n",
            method + " " + path + " HTTP/1.1",
            "Host: " + authority + ":" + port,
            "Content-Type: application/json",
            "Content-Length: " + json.getBytes(UTF_8).length,
            "",
            json);
    open.getOutputStream().write(request.getBytes(UTF_8));
    // Nothing follows a reply until the next request, so the buffer need not outlive this one.
    InputStream in = new BufferedInputStream(open.getInputStream());
    try {
      return reply(in);
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      throw new IOException(authority + ":" + port + " does not answer in HTTP", e);
    }
  }

  @Override
  public void close() throws IOException {
    Socket open = socket;
    socket = null;
    if (open != null) {
      open.close();
    }
  }

  private Socket connected() throws IOException {
    Socket open = socket;
    if (open == null) {
      open = new Socket();
      socket = open;
      open.setTcpNoDelay(true);
      open.setSoTimeout(TIMEOUT_MILLIS);
      open.connect(new InetSocketAddress(host, port), TIMEOUT_MILLIS);
    }
    return open;
  }

  private Reply reply(InputStream in) throws IOException {
    int status = Integer.parseInt(line(in).split(" ", 3)[1]);
    Map<String, String> headers = headers(in);
    byte[] body;
    if (headers.containsKey("transfer-encoding")) {
      body = chunks(in);
    } else if (headers.containsKey("content-length")) {
      body = exactly(in, Integer.parseInt(headers.get("content-length")));
    } else {
      throw new ProtocolException("a reply with status " + status + " does not state its length");
    }
    if ("close".equals(headers.get("connection"))) {
      close();
    }
    return new Reply(status, new String(body, UTF_8));
  }

  private static Map<String, String> headers(InputStream in) throws IOException {
    Map<String, String> headers = new TreeMap<>();
    for (String line = line(in); !line.isEmpty(); line = line(in)) {
      String[] header = line.toLowerCase(Locale.ROOT).split(":", 2);
      headers.put(header[0], header[1].strip());
    }
    return headers;
  }

  private static byte[] chunks(InputStream in) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    while (true) {
      int size = Integer.parseInt(line(in).split(";", 2)[0], 16);
      if (size == 0) {
        headers(in);
        return body.toByteArray();
      }
      body.writeBytes(exactly(in, size));
      line(in);
    }
  }

  private static byte[] exactly(InputStream in, int length) throws IOException {
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw closedEarly();
    }
    return bytes;
  }

  private static String line(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int c = in.read(); c != '\n'; c = in.read()) {
      if (c < 0) {
        throw closedEarly();
      }
      line.append((char) c);
    }
    return line.toString().strip();
  }

  private static EOFException closedEarly() {
    return new EOFException("the connection closed before the reply was complete");
  }
}
