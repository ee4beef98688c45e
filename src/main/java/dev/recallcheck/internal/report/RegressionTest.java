package dev.recallcheck.internal.report;

import java.nio.file.Path;
import java.util.List;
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
    return String.join(
        "\n", framework == Framework.JUNIT ? junit(name, report) : pytest(name, report));
  }

  private static List<String> junit(String name, Path report) {
    return List.of(
        "@Test",
        "void fixed_" + name + "() {",
        "  // check() stands for your check, without its assertHolds().",
        "  check().assertFixed(java.nio.file.Path.of(" + literal(report.toString().chars()) + "));",
        "}");
  }

  private List<String> pytest(String name, Path report) {
    return List.of(
        "def test_fixed_" + name + "():",
        "    import recallcheck" + (setUp.isEmpty() ? "" : "\n    " + setUp),
        "",
        "    recallcheck.replay(" + python(report.toString()) + ", " + arguments + ")");
  }

  /** A text as a string in Python. */
  public static String python(String text) {
    return literal(text.codePoints());
  }

  /**
   * All ASCII. Java reads a unicode escape before the string, so a line break takes an octal one.
   */
  private static String literal(IntStream characters) {
    return characters
        .mapToObj(
            c -> {
              if (c == '"' || c == '\\') {
                return "\\" + (char) c;
              }
              if (c >= ' ' && c <= '~') {
                return Character.toString(c);
              }
              return String.format(c < 0x80 ? "\\%03o" : c <= 0xffff ? "\\u%04x" : "\\U%08x", c);
            })
        .collect(Collectors.joining("", "\"", "\""));
  }
}
