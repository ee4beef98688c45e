package dev.recallcheck.internal.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.recallcheck.internal.SetupException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * A process that cannot outlive this JVM, however the JVM ends. Neither can the processes that it
 * starts, which also go when it ends by itself.
 */
public final class SupervisedProcess implements AutoCloseable {
  private static final Duration END_LIMIT = Duration.ofSeconds(10);

  private static final long PAUSE_NANOS = 500_000;

  /** Kills a process and its descendants where there is no group to kill, as on macOS. */
  private static final String KILL_TREE =
      """
      kill_tree() {
        set -- "$1" $(pgrep -P "$1")
        kill -9 "$1"
        shift
        for child; do kill_tree "$child"; done
      }
      """;

  private static final String KILL =
      KILL_TREE + "kill -9 \"-$1\" || [ \"$2\" = group ] || kill_tree \"$1\"";

  /**
   * Runs a program that needs no input, and leaves that input to a watchdog. Servers start often,
   * and this spares each a second launch.
   */
  private static final String WITH_WATCHDOG =
      """
      %s
      exec 3<&0
      ({ %s kill -9 "-$$" || kill_tree "$$"; } <&3 >/dev/null 2>&1 &)
      exec "$@" </dev/null 3<&-
      """
          .formatted(KILL_TREE, Watchdog.WAIT);

  private final Process process;
  private final Watchdog watchdog;

  @SuppressWarnings("FutureReturnValueIgnored")
  private SupervisedProcess(Process process, Watchdog watchdog) {
    this.process = process;
    this.watchdog = watchdog;
    // A process that it started may keep its output open.
    process.onExit().thenRun(watchdog::close);
  }

  /** Starts a command whose standard streams are ours, with these variables added to our own. */
  public static SupervisedProcess piped(List<String> command, Map<String, String> variables)
      throws IOException {
    OperatingSystem.requireUnix();
    requireProgram(command.get(0));
    ProcessBuilder builder = new ProcessBuilder(Watchdog.inOwnGroup(command));
    builder.environment().putAll(variables);
    Process process = builder.start();
    try {
      String target = builder.command().equals(command) ? "alone" : "group";
      return new SupervisedProcess(
          process, Watchdog.start(KILL, Long.toString(process.pid()), target));
    } catch (IOException e) {
      process.destroyForcibly();
      throw e;
    }
  }

  /** Starts a command in the folder, with no input, and with all its output in the log. */
  static SupervisedProcess logged(
      List<String> command, Path folder, Path log, Environment environment) throws IOException {
    ProcessBuilder builder = Watchdog.shell(WITH_WATCHDOG, command);
    builder.environment().clear();
    builder.environment().putAll(environment.variables());
    builder.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    Process process = builder.start();
    return new SupervisedProcess(process, new Watchdog(process));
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

  /**
   * Whether a thread of it or of its children is computing. Only Linux tells, and elsewhere this is
   * false: Java knows the time that a process has used, but not whether it is waiting for a core.
   */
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

  /** Asks it to end by this signal, and kills it if it does not. */
  void stop(String signal) {
    if (signal.equals("TERM")) {
      process.toHandle().destroy();
    } else if (process.isAlive()) {
      send(signal);
    }
    awaitEnd(process);
    kill();
  }

  /** Java itself can send only TERM and KILL. */
  private void send(String signal) {
    try {
      awaitEnd(
          Watchdog.shell("kill -s \"$1\" \"$2\"", List.of(signal, Long.toString(process.pid())))
              .start());
    } catch (IOException e) {
      process.toHandle().destroy();
    }
  }

  /**
   * Kills it with all that it started, and returns when it is gone. Its output can still be read.
   */
  @Override
  public void close() {
    // These may have left its process group.
    List<ProcessHandle> family = process.descendants().toList();
    kill();
    family.forEach(ProcessHandle::destroyForcibly);
    long deadline = System.nanoTime() + END_LIMIT.toNanos();
    while (family.stream().anyMatch(SupervisedProcess::lives) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  /** An orphan that has died has no command, although nobody may ever come to reap it. */
  private static boolean lives(ProcessHandle orphan) {
    return orphan.isAlive() && orphan.info().command().isPresent();
  }

  /** Like {@link #close}, but quicker, since it reaches only the process group. */
  void kill() {
    process.toHandle().destroyForcibly();
    watchdog.close();
    awaitEnd(process);
    awaitEnd(watchdog.shell());
  }

  /** Also after an interrupt, since a run that is being cancelled must still tidy up. */
  private static void awaitEnd(Process killed) {
    boolean interrupted = Thread.interrupted();
    try {
      killed.waitFor(END_LIMIT.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      awaitEnd(killed);
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
