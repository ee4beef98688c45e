package dev.recallcheck.internal.wires.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.gate.FramingException;
import dev.recallcheck.internal.gate.Input;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** One message, in either direction. Its strings have one character for each byte. */
@SuppressWarnings("ArrayRecordComponent")
public record PostgresMessage(char type, byte[] body) {
  // From a client.
  static final char QUERY = 'Q';
  static final char PARSE = 'P';
  static final char BIND = 'B';
  static final char DESCRIBE = 'D';
  static final char EXECUTE = 'E';
  static final char CLOSE = 'C';
  static final char FLUSH = 'H';
  static final char SYNC = 'S';
  static final char FUNCTION_CALL = 'F';
  static final char COPY_DATA = 'd';
  static final char COPY_DONE = 'c';
  static final char COPY_FAIL = 'f';
  static final char PASSWORD = 'p';
  static final char TERMINATE = 'X';

  // From a server.
  static final char AUTHENTICATION = 'R';
  static final char BACKEND_KEY = 'K';
  static final char COPY_IN = 'G';
  static final char COMPLETE = 'C';
  static final char ROW = 'D';
  static final char ERROR = 'E';
  static final char READY = 'Z';

  static PostgresMessage read(Input input) throws IOException {
    char type = (char) input.next();
    if (!Character.isLetterOrDigit(type) || type > 'z') {
      throw new FramingException("bytes that are no message of PostgreSQL's");
    }
    return new PostgresMessage(type, readBody(input));
  }

  /** Reads a length, which counts itself, and the rest. */
  static byte[] readBody(Input input) throws IOException {
    int length = ByteBuffer.wrap(input.bytes(Integer.BYTES)).getInt();
    if (length < Integer.BYTES) {
      throw new FramingException("a message with the length " + length);
    }
    input.expect(1);
    return input.bytes(length - Integer.BYTES);
  }

  /** The messages in bytes that have been read as whole messages before. */
  static List<PostgresMessage> allIn(byte[] frame) {
    List<PostgresMessage> messages = new ArrayList<>();
    try {
      for (Input input = new Input(frame); input.begin(); ) {
        messages.add(read(input));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return messages;
  }

  /** Each part is a string, which gets its NUL, an integer of four bytes, or plain bytes. */
  static PostgresMessage of(char type, Object... parts) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (Object part : parts) {
      if (part instanceof String text) {
        body.writeBytes((text + '\0').getBytes(ISO_8859_1));
      } else if (part instanceof Integer number) {
        body.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
      } else {
        body.writeBytes((byte[]) part);
      }
    }
    return new PostgresMessage(type, body.toByteArray());
  }

  static PostgresMessage error(String severity, String code, String text) {
    return of(ERROR, "S" + severity, "V" + severity, "C" + code, "M" + asBytes(text), "");
  }

  static byte[] encode(List<PostgresMessage> messages) {
    ByteBuffer bytes =
        ByteBuffer.allocate(messages.stream().mapToInt(each -> 5 + each.body.length).sum());
    for (PostgresMessage each : messages) {
      bytes.put((byte) each.type).putInt(Integer.BYTES + each.body.length).put(each.body);
    }
    return bytes.array();
  }

  byte[] encode() {
    return encode(List.of(this));
  }

  /** Text as the string of a message. */
  static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** The string of a message as text. */
  static String asText(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  MessageFields fields() {
    return new MessageFields(body);
  }

  /** The SQLSTATE of an error. */
  String code() {
    return errorField('C');
  }

  String errorText() {
    return asText(errorField('M'));
  }

  /** Whether it is an error after which the server closes the connection. */
  boolean isFatal() {
    return type == ERROR && !errorField('V').equals("ERROR");
  }

  private String errorField(char name) {
    MessageFields fields = fields();
    for (String field = fields.string(); !field.isEmpty(); field = fields.string()) {
      if (field.charAt(0) == name) {
        return field.substring(1);
      }
    }
    return "";
  }
}
