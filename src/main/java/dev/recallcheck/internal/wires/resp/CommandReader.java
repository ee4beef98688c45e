package dev.recallcheck.internal.wires.resp;

import dev.recallcheck.internal.gate.FramingException;
import dev.recallcheck.internal.gate.Input;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a Redis command in either form: an array of strings, or words on one line. */
final class CommandReader {
  private static final int TLS_HANDSHAKE = 0x16;
  private static final Pattern HTTP = Pattern.compile("[A-Z]+ [/*h]\\S* HTTP/\\d\\.\\d");

  private CommandReader() {}

  /** A blank line and an empty array both give a command of size 0. */
  static Command read(Input in) throws IOException {
    if (in.peek() == TLS_HANDSHAKE) {
      throw FramingException.pastLimit("TLS to a plain Redis port");
    }
    return new Command(in.peek() == '*' ? array(in) : inline(in.line()));
  }

  private static List<byte[]> array(Input in) throws IOException {
    in.next();
    String header = in.line();
    long count = header.equals("-1") ? 0 : RespValue.length(header);
    in.expect(count);
    List<byte[]> parts = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      if (in.next() != '$') {
        throw new FramingException("a command with a part that is not a bulk string");
      }
      parts.add(RespValue.blob(in, RespValue.length(in.line()), true));
    }
    return parts;
  }

  private static List<byte[]> inline(String line) throws FramingException {
    if (HTTP.matcher(line).matches()) {
      throw new FramingException("HTTP to a Redis port");
    }
    List<byte[]> parts = new ArrayList<>();
    int at = 0;
    while (at < line.length()) {
      if (isSpace(line.charAt(at))) {
        at++;
      } else {
        ByteArrayOutputStream word = new ByteArrayOutputStream();
        at = word(line, at, word);
        parts.add(word.toByteArray());
      }
    }
    return parts;
  }

  /** Reads one word into {@code out}, and returns where it ends. */
  private static int word(String line, int from, ByteArrayOutputStream out)
      throws FramingException {
    int at = from;
    while (at < line.length() && !isSpace(line.charAt(at))) {
      char letter = line.charAt(at++);
      if (letter == '"' || letter == '\'') {
        return quoted(line, at, letter, out);
      }
      out.write(letter);
    }
    return at;
  }

  private static int quoted(String line, int from, char quote, ByteArrayOutputStream out)
      throws FramingException {
    int at = from;
    while (at < line.length() && line.charAt(at) != quote) {
      char letter = line.charAt(at++);
      if (letter != '\\' || at == line.length() || (quote == '\'' && line.charAt(at) != '\'')) {
        out.write(letter);
      } else if (isHexEscape(line, at)) {
        out.write(HexFormat.fromHexDigits(line, at + 1, at + 3));
        at += 3;
      } else {
        char escaped = line.charAt(at++);
        int known = "nrtba".indexOf(escaped);
        out.write(known < 0 ? escaped : "\n\r\t\b\007".charAt(known));
      }
    }
    if (at == line.length() || (at + 1 < line.length() && !isSpace(line.charAt(at + 1)))) {
      throw new FramingException("an inline command with unbalanced quotes");
    }
    return at + 1;
  }

  private static boolean isHexEscape(String line, int at) {
    return at + 2 < line.length()
        && line.charAt(at) == 'x'
        && HexFormat.isHexDigit(line.charAt(at + 1))
        && HexFormat.isHexDigit(line.charAt(at + 2));
  }

  private static boolean isSpace(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
  }
}
