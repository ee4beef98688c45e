package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Help.Ansi;

/**
 * What the place that we write to can show.
 *
 * @param live whether a line on standard error can be written over
 * @param colour whether standard output may have colours
 */
record Terminal(boolean live, boolean colour) {
  static final Terminal PLAIN = new Terminal(false, false);

  private static final Pattern HEADLINE =
      Pattern.compile(
          Stream.concat(Stream.of(Status.values()), Stream.of(Anomaly.values()))
              .map(Words::of)
              .collect(Collectors.joining("|", "(?m)^(", ")(?=:| \\()")));

  static Terminal ofThisProcess() {
    Map<String, String> variables = System.getenv();
    if ("dumb".equals(variables.get("TERM"))) {
      return PLAIN;
    }
    return new Terminal(
        isTerminal(2) && variables.getOrDefault("CI", "").isEmpty(),
        isTerminal(1) && variables.getOrDefault("NO_COLOR", "").isEmpty());
  }

  /** Java tells only whether input and output are both terminals, and Linux tells it of each. */
  private static boolean isTerminal(int descriptor) {
    try {
      String target = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return target.startsWith("/dev/pts/") || target.startsWith("/dev/tty");
    } catch (IOException | UnsupportedOperationException noProc) {
      return Ansi.AUTO.enabled();
    }
  }

  /** The text with its verdicts and anomalies in colour. */
  String paint(String text) {
    return colour ? HEADLINE.matcher(text).replaceAll(word -> painted(word.group())) : text;
  }

  private static String painted(String word) {
    int code = Map.of("pass", 32, "inconclusive", 33).getOrDefault(word, 31);
    return "\u001b[1;" + code + "m" + word + "\u001b[0m";
  }
}
