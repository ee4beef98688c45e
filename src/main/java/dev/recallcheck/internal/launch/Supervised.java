package dev.recallcheck.internal.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process that cannot outlive this JVM, however the JVM ends. */
final class Supervised implements AutoCloseable {

  /**
   * Passes on the signals named on its input. That input ends when the program or the JVM does, and
   * then all that is left of the process group is killed.
   */
  private static final String SUPERVISOR =
      """
      exec 3<&0
      "$@" </dev/null 3<&- &
      program=$!
      {
        trap '' HUP INT TERM
        while read -r signal; do kill -s "$signal" "$program"; done
        kill -9 "-$$" || kill -9 "$program"
      } <&3 >/dev/null 2>&1 &
      wait "$program" 2>/dev/null
      """;

  private static final Duration STOP_LIMIT = Duration.ofSeconds(10);

  private final Process supervisor;
  private final Path log;

  private Supervised(Process supervisor, Path log) {
    this.supervisor = supervisor;
    this.log = log;
  }

  /** Starts the command in the folder, with all its output in the log. */
  static Supervised start(List<String> command, Path folder, Path log, Environment environment)
      throws IOException {
    ProcessBuilder builder = Shell.script(SUPERVISOR, command);
    builder.environment().clear();
    builder.environment().putAll(environment.variables());
    builder.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    return new Supervised(builder.start(), log);
  }

  boolean alive() {
    return supervisor.isAlive();
  }

  int exitStatus() {
    return supervisor.exitValue();
  }

  String output() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }

  boolean awaitExit(Duration limit) {
    try {
      return supervisor.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SetupException("Interrupted while waiting for a process to end.", e);
    }
  }

  /** Asks it to end, and kills it if it does not. */
  void stop() {
    signal("TERM");
    awaitExit(STOP_LIMIT);
    close();
  }

  /** Kills it, and returns when it is gone. */
  @Override
  public void close() {
    signal("KILL");
    // Not interruptible: a run that is being cancelled must still tidy up.
    boolean interrupted = Thread.interrupted();
    try {
      awaitExit(STOP_LIMIT);
    } finally {
      supervisor.destroyForcibly();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void signal(String name) {
    try {
      supervisor.getOutputStream().write((name + "\n").getBytes(UTF_8));
      supervisor.getOutputStream().flush();
    } catch (IOException ignored) {
      // It has ended already.
    }
  }
}
