package dev.recallcheck.internal.launch;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process whose standard streams are ours, and which cannot outlive this JVM. Neither can the
 * processes that it starts.
 */
public final class Tethered implements AutoCloseable {
  /** Without setsid there is no group to kill. */
  private static final String WATCHDOG =
      """
      kill -9 "-$1" || { [ "$2" = group ] || kill -9 "$1"; }
      """;

  private final Process process;
  private final Process watchdog;

  private Tethered(Process process, Process watchdog) {
    this.process = process;
    this.watchdog = watchdog;
  }

  /** Starts the command in the working folder, with these variables added to our environment. */
  public static Tethered start(List<String> command, Map<String, String> variables)
      throws IOException {
    requireProgram(command.get(0));
    List<String> apart = Shell.apart(command);
    ProcessBuilder builder = new ProcessBuilder(apart);
    builder.environment().putAll(variables);
    Process process = builder.start();
    try {
      String target = apart.equals(command) ? "alone" : "group";
      Process watchdog = Shell.afterwards(WATCHDOG, Long.toString(process.pid()), target);
      return new Tethered(process, watchdog);
    } catch (IOException e) {
      process.destroyForcibly();
      throw e;
    }
  }

  private static void requireProgram(String name) throws IOException {
    if (!name.contains("/")) {
      if (Environment.current().find(name).isEmpty()) {
        throw new IOException("there is no program " + name + " on the PATH");
      }
    } else if (!Files.isRegularFile(Path.of(name))) {
      throw new IOException("there is no file " + name);
    } else if (!Files.isExecutable(Path.of(name))) {
      throw new IOException(name + " is not executable");
    }
  }

  public Process process() {
    return process;
  }

  /** Whether a thread of it or of its children is computing, as far as this system tells. */
  public boolean computing() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants())
        .map(handle -> new File("/proc/" + handle.pid() + "/task").listFiles())
        .filter(Objects::nonNull)
        .flatMap(Stream::of)
        .anyMatch(Tethered::runs);
  }

  private static boolean runs(File task) {
    try {
      String stat = Files.readString(task.toPath().resolve("stat"), StandardCharsets.ISO_8859_1);
      return "RD".indexOf(stat.charAt(stat.lastIndexOf(')') + 2)) >= 0;
    } catch (IOException | IndexOutOfBoundsException ended) {
      return false;
    }
  }

  /**
   * Kills it with all that it started, and returns when it is gone. Its output can still be read.
   */
  @Override
  public void close() {
    List<ProcessHandle> family = process.descendants().toList();
    process.toHandle().destroyForcibly();
    family.forEach(ProcessHandle::destroyForcibly);
    try {
      watchdog.getOutputStream().close();
    } catch (IOException ignored) {
      // It has ended already.
    }
    // Not interruptible: a run that is being cancelled must still tidy up.
    CompletableFuture.allOf(process.onExit(), watchdog.onExit())
        .completeOnTimeout(null, 5, TimeUnit.SECONDS)
        .join();
  }
}
