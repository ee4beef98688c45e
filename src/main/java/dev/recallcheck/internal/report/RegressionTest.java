package dev.recallcheck.internal.report;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How to write the test that replays one report.
 *
 * @param setUp a line of Python that comes before the call; empty if none is needed
 * @param arguments the Python that names the layer to {@code recallcheck.replay}
 */
public record RegressionTest(Framework framework, String setUp, String arguments) {
  public static final RegressionTest JUNIT = new RegressionTest(Framework.JUNIT, "", "");

  private static final String JUNIT_SOURCE =
      """
      @Test
      void fixed_%s() {
        // check() stands for your check, without its assertHolds().
        check().assertFixed(java.nio.file.Path.of(%s));
      }""";
  private static final String PYTEST_SOURCE =
      """
      def test_fixed_%s():
          import recallcheck%s

          recallcheck.replay(%s, %s)""";

  public enum Framework {
    JUNIT,
    PYTEST
  }

  /** The test for the report in this file, ready to paste. */
  public String source(Path report) {
    String name =
        String.valueOf(report.getFileName())
            .toLowerCase(Locale.ROOT)
            .replaceFirst("\\.json$", "")
            .replaceAll("[^a-z0-9]+", "_");
    if (framework == Framework.JUNIT) {
      return JUNIT_SOURCE.formatted(name, literal(report.toString().chars()));
    }
    String before = setUp.isEmpty() ? "" : "\n    " + setUp;
    return PYTEST_SOURCE.formatted(name, before, python(report.toString()), arguments);
  }

  /** A text as a string in Python. */
  public static String python(String text) {
    return literal(text.codePoints());
  }

  private static String literal(IntStream characters) {
    return characters.mapToObj(RegressionTest::ascii).collect(Collectors.joining("", "\"", "\""));
  }

  /** Java reads a unicode escape before the string, so a line break takes an octal one. */
  private static String ascii(int c) {
    if (c >= ' ' && c <= '~') {
      return (c == '"' || c == '\\' ? "\\" : "") + (char) c;
    }
    String unicode = c <= 0xffff ? "\\u%04x" : "\\U%08x";
    return String.format(c < 0x80 ? "\\%03o" : unicode, c);
  }
}
