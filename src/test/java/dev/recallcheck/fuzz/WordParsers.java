package dev.recallcheck.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.format.Durations;
import dev.recallcheck.internal.format.Show;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The parsers of what is typed on a command line. */
final class WordParsers {
  private WordParsers() {}

  static List<Parser> all() {
    return List.of(
        new Parser(
            "durations",
            List.of("90s", "60 min", "1h30m", "1.5h", "PT1H", "P2DT0.5S", "2 weeks 1 day", "500ms"),
            List.of(".", " ", "\u00a0", "-", ",", "P", "T", "ms", "d", "w", "hours"),
            (input, random) -> duration(input)),
        new Parser(
            "shell words",
            List.of(
                "python3 -u 'my adapter.py'", "env A=1 \"a \\\"b\\\" $c\" d\\ e ''", "a\\\nb c"),
            List.of("'", "\"", "\\", "\n", " ", "\t", "$", "=", "`", "\0", "''"),
            (input, random) -> words(input)));
  }

  private static boolean duration(String input) {
    Duration duration;
    try {
      duration = Durations.parse(input);
    } catch (IllegalArgumentException refused) {
      // Not a subclass, such as a NumberFormatException that got away.
      assertThat(refused).isExactlyInstanceOf(IllegalArgumentException.class);
      assertThat(refused.getMessage()).startsWith(Show.quoted(input)).hasSizeLessThan(600);
      return false;
    }
    assertThat(duration).isBetween(Duration.ofMillis(1), Duration.ofDays(36_500));
    for (String same :
        List.of(
            Show.duration(duration), duration.toString(), " " + input.toUpperCase(Locale.ROOT))) {
      assertThat(Durations.parse(same)).as(same).isEqualTo(duration);
    }
    return true;
  }

  private static boolean words(String input) {
    if (input.indexOf('\0') < 0) {
      assertThat(ShellWords.split("a " + ShellWords.quote(input))).containsExactly("a", input);
    }
    List<String> words;
    try {
      words = ShellWords.split(input);
    } catch (SetupException refused) {
      return false;
    }
    String quoted = words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
    assertThat(ShellWords.split(quoted)).isEqualTo(words);
    return true;
  }
}
