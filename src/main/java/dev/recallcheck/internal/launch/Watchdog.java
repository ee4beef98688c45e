package dev.recallcheck.internal.launch;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A shell that tidies up when this is closed, or else when the JVM ends, however it ends. */
final class Watchdog implements AutoCloseable {
  private final Process shell;

  /** Starts a shell that runs the script once its input ends. */
  Watchdog(String script, String... arguments) throws IOException {
    String waiting = "trap '' HUP INT TERM; read -r _; " + script;
    List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", waiting, "recallcheck"));
    words.addAll(List.of(arguments));
    this.shell =
        new ProcessBuilder(inOwnGroup(words))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
  }

  /** The command that runs this one in a process group of its own, where that is possible. */
  static List<String> inOwnGroup(List<String> command) {
    Stream<String> setsid = Environment.current().find("setsid").map(Path::toString).stream();
    return Stream.concat(setsid, command.stream()).toList();
  }

  CompletableFuture<?> done() {
    return shell.onExit();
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
