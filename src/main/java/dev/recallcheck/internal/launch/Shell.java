package dev.recallcheck.internal.launch;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs the scripts that tidy up after a JVM which had no chance to. */
final class Shell {
  private Shell() {}

  /** A script in a process group of its own where possible, so that it survives to tidy up. */
  static ProcessBuilder script(String script, List<String> arguments) {
    List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", script, "recallcheck"));
    words.addAll(arguments);
    return new ProcessBuilder(apart(words));
  }

  /** Starts a process that runs the script once we close its input, or the JVM ends. */
  static Process afterwards(String script, String... arguments) throws IOException {
    return script("trap '' HUP INT TERM; read -r _; " + script, List.of(arguments))
        .redirectOutput(Redirect.DISCARD)
        .redirectError(Redirect.DISCARD)
        .start();
  }

  /** The command that runs this one in a process group of its own, where that is possible. */
  static List<String> apart(List<String> command) {
    return Stream.concat(
            Environment.current().find("setsid").map(Path::toString).stream(), command.stream())
        .toList();
  }
}
