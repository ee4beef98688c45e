package dev.recallcheck.internal.launch;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A shell that tidies up when this is closed, or else when the JVM ends, however it ends. */
record Watchdog(Process shell) implements AutoCloseable {
  /** Begins a script that is to run once its input ends. */
  static final String WAIT = "trap '' HUP INT TERM; read -r _; ";

  static Watchdog start(String script, String... arguments) throws IOException {
    return new Watchdog(
        shell(WAIT + script, List.of(arguments))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start());
  }

  static ProcessBuilder shell(String script, List<String> arguments) {
    List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", script, "recallcheck"));
    words.addAll(arguments);
    return new ProcessBuilder(inOwnGroup(words));
  }

  /** The command that runs this one in a process group of its own, where that is possible. */
  static List<String> inOwnGroup(List<String> command) {
    Stream<String> setsid = Environment.current().find("setsid").map(Path::toString).stream();
    return Stream.concat(setsid, command.stream()).toList();
  }

  @Override
  public void close() {
    try {
      shell.getOutputStream().close();
    } catch (IOException ignored) {
      // It has ended already.
    }
  }
}
