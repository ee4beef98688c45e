package dev.recallcheck.internal.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.format.Show;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes a program's output fit for an error message. */
public final class Logs {
  private static final int LINES = 15;
  private static final int WIDEST = 300;
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");

  private Logs() {}

  /** The text of a log file; empty if it cannot be read. */
  static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }

  /** The last lines, without secrets or escapes, indented, each after a line break. */
  public static String tail(String log) {
    List<String> lines =
        COLOUR.matcher(log).replaceAll("").lines().filter(line -> !line.isBlank()).toList();
    if (lines.isEmpty()) {
      return "\n    (no output)";
    }
    return lines.stream()
        .skip(Math.max(0, lines.size() - LINES))
        .map(line -> shortened(Secrets.hideInError(line).stripTrailing().replace("\t", "  ")))
        .map(line -> "\n    " + Show.visible(line))
        .collect(Collectors.joining());
  }

  private static String shortened(String line) {
    return line.length() <= WIDEST
        ? line
        : line.substring(0, WIDEST / 2) + " ... " + line.substring(line.length() - WIDEST / 2);
  }
}
