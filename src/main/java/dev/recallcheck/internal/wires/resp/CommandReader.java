package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.recallcheck.internal.gate.FramingException;
import dev.recallcheck.internal.gate.Input;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a Redis command in either form: an array of strings, or words on one line. */
final class CommandReader {

  private static final Pattern HTTP = Pattern.compile("[A-Z]+ [/*h]\\S* HTTP/\\d\\.\\d");

  /**
   * A bare start, and perhaps an end in double or single quotes. Possessive, to spare the stack.
   */
  private static final Pattern WORD =
      Pattern.compile(
          "(?s)([^\\s\"']*+)(?:\"((?:\\\\.|[^\"])*+)\"|'((?:\\\\'|[^'])*+)')?(?:\\s++|\\z)");

  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(x\\p{XDigit}{2}|.)");

  private CommandReader() {}

  /** A blank line and an empty array both give a command of size 0. */
  static Command read(Input in) throws IOException {
    if (in.beginsTls()) {
      throw FramingException.pastLimit("TLS to a plain Redis port");
    }
    return new Command(in.peek() == '*' ? array(in) : inline(in.line()));
  }

  private static List<byte[]> array(Input in) throws IOException {
    String header = in.line().substring(1);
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
    Matcher word = WORD.matcher(line.replaceFirst("^\\s+", ""));
    for (; word.regionStart() < word.regionEnd(); word.region(word.end(), word.regionEnd())) {
      if (!word.lookingAt()) {
        throw new FramingException("an inline command with unbalanced quotes");
      }
      String end = word.group(3) == null ? "" : word.group(3).replace("\\'", "'");
      if (word.group(2) != null) {
        end = ESCAPE.matcher(word.group(2)).replaceAll(CommandReader::unescaped);
      }
      parts.add((word.group(1) + end).getBytes(ISO_8859_1));
    }
    return parts;
  }

  private static String unescaped(MatchResult escape) {
    String code = escape.group(1);
    if (code.length() > 1) {
      code = Character.toString(HexFormat.fromHexDigits(code, 1, 3));
    } else if ("nrtba".contains(code)) {
      code = Character.toString("\n\r\t\b\007".charAt("nrtba".indexOf(code)));
    }
    return Matcher.quoteReplacement(code);
  }
}
