package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.engine.Summary;
import dev.recallcheck.internal.engine.Watcher;
import dev.recallcheck.internal.report.Json;
import java.io.File;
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
    command().getOut().println(terminal().paint(text));
  }

  /** Shows a search's progress, and its result so far if it is interrupted. */
  Watcher watcher(OutputOptions output) {
    return new Progress(command().getErr(), terminal(), summary -> conclude(summary, output));
  }

  private Terminal terminal() {
    return ((Main) command().getCommandSpec().root().userObject()).terminal;
  }

  /** For what is not a result, such as a server being installed. */
  void announce(String text) {
    command().getErr().println(text);
  }

  /** Prints the result of a check, writes its files, and returns its exit code. */
  int conclude(Summary summary, OutputOptions output) {
    print(output.json ? Json.line(summary.json()) : summary.text());
    if (output.json) {
      summary.findings().stream().filter(f -> f.file() == null).forEach(f -> announce(f.text()));
    }
    output.files().write(summary).filter(page -> !output.json).ifPresent(this::print);
    return Main.exitCode(summary.status());
  }

  private CommandLine command() {
    return Objects.requireNonNull(spec).commandLine();
  }

  /** The command that replays a report, ready to paste into a shell. */
  static String replayCommand(Path report, String flags) {
    String path = report.toString();
    String file = ShellWords.quote(path.startsWith("-") ? "./" + path : path);
    // A front that starts us, such as the pytest call, knows better how its users replay.
    String own = System.getProperty("recallcheck.replay");
    return own != null
        ? Secrets.hide(own).replace("{}", file)
        : program() + " replay " + file + flags;
  }

  private static String program() {
    String named = System.getProperty("recallcheck.command");
    String classPath = System.getProperty("java.class.path", "");
    if (named == null && classPath.endsWith(".jar") && !classPath.contains(File.pathSeparator)) {
      return "java -jar " + ShellWords.quote(classPath);
    }
    return ShellWords.quote(named == null ? "./recallcheck" : named);
  }
}
