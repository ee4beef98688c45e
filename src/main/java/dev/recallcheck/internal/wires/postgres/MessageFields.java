package dev.recallcheck.internal.wires.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the body of a message. What is missing reads as empty or zero, since it is the server's
 * business to complain of a malformed body.
 */
final class MessageFields {
  private final ByteBuffer body;

  MessageFields(byte[] body) {
    this.body = ByteBuffer.wrap(body);
  }

  int int32() {
    return body.remaining() < Integer.BYTES ? 0 : body.getInt();
  }

  int count() {
    return body.remaining() < Short.BYTES ? 0 : Short.toUnsignedInt(body.getShort());
  }

  /** Up to the next NUL. */
  String string() {
    int end = body.position();
    while (end < body.limit() && body.get(end) != 0) {
      end++;
    }
    String text = new String(bytes(end - body.position()), ISO_8859_1);
    bytes(1);
    return text;
  }

  /** A count, and then so many values, as in a row or among the parameters of a statement. */
  List<@Nullable String> values() {
    List<@Nullable String> values = new ArrayList<>();
    for (int left = count(); left > 0 && body.remaining() >= Integer.BYTES; left--) {
      int length = int32();
      values.add(length < 0 ? null : new String(bytes(length), ISO_8859_1));
    }
    return values;
  }

  byte[] bytes(int count) {
    byte[] bytes = new byte[Math.min(count, body.remaining())];
    body.get(bytes);
    return bytes;
  }

  byte[] rest() {
    return bytes(body.remaining());
  }
}
