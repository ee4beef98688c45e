package dev.recallcheck.internal.server;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes a program's output fit for an error message. */
final class Logs {
  private static final int LINES = 12;
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");
  // Package managers print the addresses of private mirrors, with their credentials.
  private static final Pattern CREDENTIALS = Pattern.compile("://[^/\\s]+@");

  private Logs() {}

  /** The last lines, indented, each after a line break. */
  static String tail(String log) {
    String plain = CREDENTIALS.matcher(COLOUR.matcher(log).replaceAll("")).replaceAll("://");
    List<String> lines = plain.lines().filter(line -> !line.isBlank()).toList();
    if (lines.isEmpty()) {
      return "\n    (no output)";
    }
    return lines.stream()
        .skip(Math.max(0, lines.size() - LINES))
        .map(line -> "\n    " + line.stripTrailing())
        .collect(Collectors.joining());
  }
}
