package dev.recallcheck.internal.cli;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Spec;

/** Where a command writes. */
@Command
final class Console {
  @Spec(Spec.Target.MIXEE)
  CommandLine.Model.@Nullable CommandSpec spec;

  void print(String text) {
    command().getOut().println(text);
  }

  /** For what is not a result, such as a server being installed. */
  void announce(String text) {
    command().getErr().println(text);
  }

  private CommandLine command() {
    return Objects.requireNonNull(spec).commandLine();
  }

  /** The command that replays a report, ready to paste into a shell. */
  static String replayCommand(Path report) {
    String file = report.toString();
    return word(System.getProperty("recallcheck.command", "./recallcheck"))
        + " replay "
        + word(file.startsWith("-") ? "./" + file : file);
  }

  private static String word(String text) {
    return text.matches("[\\w./:+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
