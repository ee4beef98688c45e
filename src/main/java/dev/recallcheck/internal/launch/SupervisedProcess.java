package dev.recallcheck.internal.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.recallcheck.internal.SetupException;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process that cannot outlive this JVM, however the JVM ends. Neither can the processes that it
 * starts, which also go when it ends by itself.
 */
public final class SupervisedProcess implements AutoCloseable {
  private static final Duration END_LIMIT = Duration.ofSeconds(10);

  /** Without setsid there is no group to kill. */
  private static final String KILL = "kill -9 \"-$1\" || { [ \"$2\" = group ] || kill -9 \"$1\"; }";

  /** Servers start so often that the JVM could be killed before one has its watchdog. */
  private static final String WHEN_WATCHED = "read -r _ && exec \"$@\" </dev/null";

  private final Process process;
  private final Watchdog watchdog;

  private SupervisedProcess(ProcessBuilder builder) throws IOException {
    List<String> command = builder.command();
    this.process = builder.command(Watchdog.inOwnGroup(command)).start();
    try {
      String target = builder.command().equals(command) ? "alone" : "group";
      this.watchdog = new Watchdog(KILL, Long.toString(process.pid()), target);
    } catch (IOException e) {
      process.destroyForcibly();
      throw e;
    }
    // A process that it started may keep its output open.
    CompletableFuture<?> unused = process.onExit().thenRun(watchdog::close);
  }

  /** Starts a command whose standard streams are ours, with these variables added to our own. */
  public static SupervisedProcess piped(List<String> command, Map<String, String> variables)
      throws IOException {
    requireProgram(command.get(0));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(variables);
    return new SupervisedProcess(builder);
  }

  /** Starts a command in the folder, with no input, and with all its output in the log. */
  static SupervisedProcess logged(
      List<String> command, Path folder, Path log, Environment environment) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", WHEN_WATCHED, "recallcheck");
    builder.command().addAll(command);
    builder.environment().clear();
    builder.environment().putAll(environment.variables());
    builder.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    SupervisedProcess started = new SupervisedProcess(builder);
    try (OutputStream input = started.process.getOutputStream()) {
      input.write('\n');
    }
    return started;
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
        .anyMatch(SupervisedProcess::runs);
  }

  private static boolean runs(File task) {
    try {
      String stat = Files.readString(task.toPath().resolve("stat"), ISO_8859_1);
      return "RD".indexOf(stat.charAt(stat.lastIndexOf(')') + 2)) >= 0;
    } catch (IOException | IndexOutOfBoundsException ended) {
      return false;
    }
  }

  /** Whether it ends within the limit. */
  boolean awaitExit(Duration limit) {
    try {
      return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SetupException("Interrupted while waiting for a process to end.", e);
    }
  }

  /** Asks it to end, and kills it if it does not. */
  void stop() {
    process.destroy();
    awaitExit(END_LIMIT);
    close();
  }

  /**
   * Kills it with all that it started, and returns when it is gone. Its output can still be read.
   */
  @Override
  public void close() {
    if (process.isAlive()) {
      List<ProcessHandle> family = process.descendants().toList();
      process.toHandle().destroyForcibly();
      family.forEach(ProcessHandle::destroyForcibly);
    }
    watchdog.close();
    // Not interruptible: a run that is being cancelled must still tidy up.
    CompletableFuture.allOf(process.onExit(), watchdog.done())
        .completeOnTimeout(null, END_LIMIT.toSeconds(), TimeUnit.SECONDS)
        .join();
  }
}
