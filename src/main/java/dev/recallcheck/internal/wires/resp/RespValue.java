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
import java.util.stream.Stream;

/**
 * A RESP2 or RESP3 value, without its attributes.
 *
 * @param type its type byte; every spelling of null is {@code _}
 * @param text the content of a scalar
 * @param items the content of an aggregate; a map alternates keys and values
 */
record RespValue(char type, String text, List<RespValue> items) {
  private static final int MAX_DEPTH = 128;
  private static final RespValue NULL = new RespValue('_', "", List.of());

  /** Passes over one value without building it, and returns its type. */
  static char skip(Input in) throws IOException {
    return read(in, 0, false).type;
  }

  /** Decodes a frame that is known to be whole. */
  static RespValue of(byte[] frame) {
    try {
      return read(new Input(frame), 0, true);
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
    return List.of("_", ":0", "#f").contains(value.type + value.text);
  }

  /** Its scalars, in order. */
  Stream<String> texts() {
    return isAggregate() ? items.stream().flatMap(RespValue::texts) : Stream.of(text);
  }

  /** The value for people, of which only the first line's worth is right. */
  String describe() {
    if (!isAggregate()) {
      String mark = type == '-' || type == '!' ? "(error) " : "";
      return type == '_' ? "nil" : mark + Excerpts.cut(text, Excerpts.LINE + 2);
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

  boolean isAggregate() {
    return "*~>%".indexOf(type) >= 0;
  }

  private static RespValue read(Input in, int depth, boolean keep) throws IOException {
    if (depth > MAX_DEPTH) {
      throw FramingException.pastLimit("a value nested more than " + MAX_DEPTH + " deep");
    }
    char type = (char) in.next();
    if ("+-:,(#_$!=*~>%|".indexOf(type) < 0) {
      throw new FramingException("the unknown RESP type 0x" + Integer.toHexString(type));
    }
    String line = in.line();
    return switch (type) {
      case '$', '!', '=' -> line.equals("-1") ? NULL : string(type, line, in, keep);
      case '*', '~', '>', '%' -> line.equals("-1") ? NULL : aggregate(type, line, in, depth, keep);
      case '|' -> {
        aggregate(type, line, in, depth, false);
        yield read(in, depth + 1, keep);
      }
      default -> new RespValue(type, new String(line.getBytes(ISO_8859_1), UTF_8), List.of());
    };
  }

  private static RespValue string(char type, String header, Input in, boolean keep)
      throws IOException {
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

  private static RespValue aggregate(char type, String header, Input in, int depth, boolean keep)
      throws IOException {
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
      if (length < 0) {
        throw new FramingException("a negative length");
      }
      // Past every limit either way, and safe to add to.
      return Math.min(length, Integer.MAX_VALUE);
    } catch (NumberFormatException e) {
      throw new FramingException("a length that is not a number");
    }
  }
}
