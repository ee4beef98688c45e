package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.gate.Excerpts;
import dev.recallcheck.internal.gate.FramingException;
import dev.recallcheck.internal.gate.Input;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A RESP2 or RESP3 value, without its attributes.
 *
 * @param type its type byte; every spelling of null is {@code _}
 * @param text the content of a scalar
 * @param items the content of an aggregate; a map alternates keys and values
 */
record RespValue(char type, String text, List<RespValue> items) {
  static final int MAX_DEPTH = 128;

  private static final RespValue NULL = new RespValue('_', "", List.of());

  static RespValue read(Input in) throws IOException {
    return read(in, 0, true);
  }

  /** Passes over one value without building it, and returns its type. */
  static char skip(Input in) throws IOException {
    return read(in, 0, false).type;
  }

  /** Decodes a frame that is known to be whole. */
  static RespValue of(byte[] frame) {
    try {
      return read(new Input(frame));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether a whole frame is null, zero or false. Most frames need not be decoded to tell. */
  static boolean isNothing(byte[] frame) {
    if ("$*_:#|".indexOf(frame[0]) < 0 || (frame.length > 5 && frame[0] != '|')) {
      return false;
    }
    RespValue value = of(frame);
    return value.type == '_'
        || (value.type == ':' && value.text.equals("0"))
        || (value.type == '#' && value.text.equals("f"));
  }

  /** The value for people, of which only the first line's worth is right. */
  String describe() {
    if (!isAggregate()) {
      return type == '_'
          ? "nil"
          : (isError() ? "(error) " : "") + Excerpts.cut(text, Excerpts.LINE + 2);
    }
    boolean map = type == '%';
    StringBuilder out = new StringBuilder(map ? "{" : "[");
    for (int i = 0; i < items.size() && out.length() <= Excerpts.LINE; i++) {
      if (i > 0) {
        out.append(map && i % 2 == 1 ? ": " : ", ");
      }
      out.append(items.get(i).describe());
    }
    return out.append(map ? '}' : ']').toString();
  }

  boolean isError() {
    return type == '-' || type == '!';
  }

  boolean isAggregate() {
    return "*~>%".indexOf(type) >= 0;
  }

  private static RespValue read(Input in, int depth, boolean keep) throws IOException {
    if (depth > MAX_DEPTH) {
      throw FramingException.pastLimit("a value nested more than " + MAX_DEPTH + " deep");
    }
    char type = (char) in.next();
    return switch (type) {
      case '+', '-', ':', ',', '(', '#', '_' ->
          new RespValue(type, new String(in.line().getBytes(ISO_8859_1), UTF_8), List.of());
      case '$', '!', '=' -> string(type, in, keep);
      case '*', '~', '>', '%' -> aggregate(type, in, depth, keep);
      case '|' -> {
        aggregate(type, in, depth, false);
        yield read(in, depth + 1, keep);
      }
      default -> throw new FramingException("the unknown RESP type 0x" + Integer.toHexString(type));
    };
  }

  private static RespValue string(char type, Input in, boolean keep) throws IOException {
    String header = in.line();
    if (header.equals("-1")) {
      return NULL;
    }
    byte[] bytes = header.equals("?") ? streamed(in) : blob(in, length(header), keep);
    // A verbatim string opens with its format, as in "txt:".
    int from = type == '=' ? Math.min(4, bytes.length) : 0;
    return new RespValue(type, new String(bytes, from, bytes.length - from, UTF_8), List.of());
  }

  private static byte[] streamed(Input in) throws IOException {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    while (in.next() == ';') {
      long length = length(in.line());
      if (length == 0) {
        return whole.toByteArray();
      }
      whole.writeBytes(blob(in, length, true));
    }
    throw new FramingException("a streamed string with a broken part");
  }

  private static RespValue aggregate(char type, Input in, int depth, boolean keep)
      throws IOException {
    String header = in.line();
    if (header.equals("-1")) {
      return NULL;
    }
    boolean streamed = header.equals("?");
    long count = streamed ? 0 : length(header) * (type == '%' || type == '|' ? 2 : 1);
    in.expect(count);
    List<RespValue> items = new ArrayList<>();
    for (long i = 0; streamed ? in.peek() != '.' : i < count; i++) {
      in.expect(streamed ? 1 : 0);
      RespValue item = read(in, depth + 1, keep);
      if (keep) {
        items.add(item);
      }
    }
    if (streamed) {
      in.line();
    }
    return new RespValue(type, "", items);
  }

  /** Reads {@code length} bytes and the CRLF after them. */
  static byte[] blob(Input in, long length, boolean keep) throws IOException {
    byte[] bytes = in.bytes(keep ? length : 0);
    in.skip(length - bytes.length);
    if (in.next() != '\r' || in.next() != '\n') {
      throw new FramingException("a string that is longer than it claims");
    }
    return bytes;
  }

  static long length(String digits) throws FramingException {
    try {
      long length = Long.parseLong(digits);
      if (length >= 0) {
        // Past every limit either way, and safe to add to.
        return Math.min(length, Integer.MAX_VALUE);
      }
    } catch (NumberFormatException e) {
      throw new FramingException("a length that is not a number");
    }
    throw new FramingException("a negative length");
  }
}
