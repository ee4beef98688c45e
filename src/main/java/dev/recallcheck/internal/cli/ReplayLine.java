package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.bridge.ShellWords;
import java.io.File;
import java.nio.file.Path;

/** The command that replays a report, ready to paste into a shell. */
final class ReplayLine {
  private ReplayLine() {}

  static String of(Path report, String flags) {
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
