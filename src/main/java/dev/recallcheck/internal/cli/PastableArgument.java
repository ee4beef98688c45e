package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.bridge.ChildCommand;
import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.report.RegressionTest;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An argument as code to paste. It holds no secret, and names the variable that has one instead.
 *
 * @param marked has each such name between two NULs, which no argument can hold
 */
record PastableArgument(String marked) {
  static PastableArgument command(String command) {
    return new PastableArgument(ChildCommand.parse(command).line(PastableArgument::mark));
  }

  static PastableArgument url(String url) {
    Secrets.rememberInside(url);
    return new PastableArgument(
        Secrets.hide(url, PastableArgument::mark).replaceAll("://[^\0]*@", "://***@"));
  }

  private static String mark(String variable) {
    return "\0" + variable + "\0";
  }

  String inShell() {
    return code(ShellWords::quote, name -> "\"$" + name + "\"", "");
  }

  String inPython() {
    return code(RegressionTest::python, name -> "os.environ[\"" + name + "\"]", " + ");
  }

  boolean hasVariable() {
    return marked.contains("\0");
  }

  private String code(UnaryOperator<String> text, UnaryOperator<String> variable, String plus) {
    String[] parts = marked.split("\0", -1);
    return IntStream.range(0, parts.length)
        .filter(i -> !parts[i].isEmpty())
        .mapToObj(i -> (i % 2 == 0 ? text : variable).apply(parts[i]))
        .collect(Collectors.joining(plus));
  }
}
