package dev.recallcheck.internal.wires.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.recallcheck.internal.gate.FramingException;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Keywords;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** The first line and the headers of an HTTP/1 message, and the framing of the body after them. */
public record HttpHead(String line, List<Header> headers) {
  /** The compressions that the gate can undo. */
  static final Set<String> CODINGS = Keywords.of("deflate gzip x-gzip");

  private static final int MAX_HEADERS = 1000;
  private static final String NAME_MARKS = "_!#$%&'*+.^`|~-";
  private static final Pattern STATUS = Pattern.compile("(?s)HTTP/1\\.[01] \\d{3}( .*)?");
  private static final Pattern DECIMAL = Pattern.compile("[0-9]{1,18}");
  private static final Pattern HEX = Pattern.compile("[0-9a-fA-F]{1,15}");

  /** The name is the spelling in lower case. */
  public record Header(String name, String spelling, String value) {
    Header(String spelling, String value) {
      this(spelling.toLowerCase(Locale.ROOT), spelling, value);
    }
  }

  static HttpHead readReply(Input in) throws IOException {
    String line = in.line();
    if (!STATUS.matcher(line).matches()) {
      throw new FramingException("a malformed HTTP response");
    }
    return read(line, in);
  }

  /** Reads the headers that follow {@code line}. */
  static HttpHead read(String line, Input in) throws IOException {
    List<Header> headers = new ArrayList<>();
    int size = 0;
    for (String field = in.line(); !field.isEmpty(); field = in.line()) {
      size += field.length();
      String name = field.substring(0, Math.max(field.indexOf(':'), 0));
      if (!isName(name) || field.indexOf('\r') >= 0) {
        throw new FramingException("a malformed HTTP header");
      }
      if (headers.size() == MAX_HEADERS || size > Input.MAX_LINE) {
        throw FramingException.pastLimit("more than 1000 HTTP headers, or 1 MB of them");
      }
      headers.add(new Header(name, field.substring(name.length() + 1).trim()));
    }
    return new HttpHead(line, headers);
  }

  /** Not a pattern, which would cost more than all else that is done with a header. */
  private static boolean isName(String text) {
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter > '~' || !(Character.isLetterOrDigit(letter) || NAME_MARKS.indexOf(letter) >= 0)) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  /** The status of a reply. */
  int status() {
    return Integer.parseInt(line, 9, 12, 10);
  }

  /** Whether a reply's status rules a body out. */
  boolean isBodiless() {
    return status() < 200 || status() == 204 || status() == 304;
  }

  /** The comma-separated values of every header of this name, in lower case. */
  public List<String> values(String name) {
    List<String> values = new ArrayList<>();
    for (Header header : headers) {
      if (header.name.equals(name)) {
        for (String value : header.value.split(",", -1)) {
          values.add(value.trim().toLowerCase(Locale.ROOT));
        }
      }
    }
    return values;
  }

  public HttpHead keep(Predicate<String> name) {
    return new HttpHead(line, headers.stream().filter(header -> name.test(header.name)).toList());
  }

  /** Replaces every header of one of these names. */
  public HttpHead set(Map<String, String> values) {
    List<Header> changed = new ArrayList<>(headers);
    values.forEach(
        (name, value) -> {
          changed.removeIf(header -> header.name.equalsIgnoreCase(name));
          changed.add(new Header(name, value));
        });
    return new HttpHead(line, changed);
  }

  HttpHead set(String name, Object value) {
    return set(Map.of(name, value.toString()));
  }

  HttpHead map(UnaryOperator<Header> change) {
    return new HttpHead(line, headers.stream().map(change).toList());
  }

  /** Whether the connection ends with this message, as it does {@code byDefault} in HTTP/1.0. */
  boolean closes(boolean byDefault) {
    List<String> connection = values("connection");
    return connection.contains("close") || (byDefault && !connection.contains("keep-alive"));
  }

  boolean isChunked() throws FramingException {
    List<String> codings = values("transfer-encoding");
    if (!codings.isEmpty() && !codings.equals(List.of("chunked"))) {
      throw FramingException.pastLimit("a transfer encoding other than chunked");
    }
    return !codings.isEmpty();
  }

  /** The body without its compression, as far as that can be undone. */
  byte[] decode(byte[] body) {
    String coding = String.join(",", values("content-encoding"));
    if (!CODINGS.contains(coding)) {
      return body;
    }
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    InputStream packed = new ByteArrayInputStream(body);
    try (InputStream in =
        coding.equals("deflate") ? new InflaterInputStream(packed) : new GZIPInputStream(packed)) {
      byte[] part = new byte[8192];
      for (int count; plain.size() < Input.MAX_FRAME && (count = in.read(part)) >= 0; ) {
        plain.write(part, 0, count);
      }
    } catch (IOException ignored) {
      // A stream that is still coming is read as far as it goes.
    }
    return plain.size() < Input.MAX_FRAME ? plain.toByteArray() : body;
  }

  /** Whether the headers say where the body ends. */
  boolean delimitsBody() {
    return !values("transfer-encoding").isEmpty() || !values("content-length").isEmpty();
  }

  /** Reads the body, with its chunks joined; empty unless {@link #delimitsBody}. */
  byte[] readBody(Input in) throws IOException {
    if (isChunked()) {
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      for (byte[] chunk = chunk(in); chunk.length > 0; chunk = chunk(in)) {
        body.writeBytes(chunk);
      }
      return body.toByteArray();
    }
    List<String> lengths = values("content-length");
    if (lengths.isEmpty()) {
      return new byte[0];
    }
    String length = lengths.get(0);
    if (!DECIMAL.matcher(length).matches() || !lengths.stream().allMatch(length::equals)) {
      throw new FramingException("a malformed Content-Length");
    }
    return in.bytes(Long.parseLong(length));
  }

  /** Reads one chunk. The last is empty. */
  static byte[] chunk(Input in) throws IOException {
    String size = in.line().split(";", 2)[0].trim();
    if (!HEX.matcher(size).matches()) {
      throw new FramingException("a malformed chunk size");
    }
    byte[] chunk = in.bytes(Long.parseLong(size, 16));
    if (chunk.length == 0) {
      read("trailers", in);
    } else if (!in.line().isEmpty()) {
      throw new FramingException("a chunk that is longer than it claims");
    }
    return chunk;
  }

  byte[] encode(byte[] body) {
    StringBuilder text = new StringBuilder(line).append("\r\n");
    for (Header header : headers) {
      text.append(header.spelling).append(": ").append(header.value).append("\r\n");
    }
    byte[] head = text.append("\r\n").toString().getBytes(ISO_8859_1);
    return ByteBuffer.allocate(head.length + body.length).put(head).put(body).array();
  }
}
