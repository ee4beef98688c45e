package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a server as a local process on a free loopback port. */
final class ProcessRunner extends ServerRunner {
  private static final int PORT_ATTEMPTS = 5;

  /** A write that failed for want of room may have given some of it back. */
  private static final long LEAST_ROOM = 4 << 20;

  private static final Pattern PORT_TAKEN =
      Pattern.compile("already in use|AddrInUse|is not available", Pattern.CASE_INSENSITIVE);

  private final List<String> command;
  private final Environment environment;

  private final TemporaryFolder temporary;
  private final Path data;
  private final Path log;
  private @Nullable SupervisedProcess server;

  ProcessRunner(
      StartableType type, boolean persistent, List<String> command, Environment environment) {
    super(type, persistent, "process");
    this.command = command;
    this.environment = forServer(environment);

    try {
      this.temporary = TemporaryFolder.create();
    } catch (IOException e) {
      throw new SetupException(
          "Cannot make a data folder for " + type.title() + ": " + Reasons.of(e), e);
    }
    this.data = temporary.path().resolve("data");
    this.log = temporary.path().resolve("log");
  }

  private Environment forServer(Environment environment) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    variables.keySet().removeIf(name -> !type.inherits(name) || name.startsWith("OTEL_"));
    variables.put("ANONYMIZED_TELEMETRY", "False");
    // A server may refuse to start under a locale that is not installed.
    variables.put("LC_ALL", "C");
    return new Environment(variables);
  }

  @Override
  void start() {
    start(Sockets.freePort(), PORT_ATTEMPTS);
  }

  /** Another program may take the port before the server has bound it. */
  void start(int port, int attempts) {
    server = launch(startup(Sockets.LOOPBACK, port));
    Process process = server.process();
    if (awaitServing(() -> address, process::isAlive)) {
      return;
    }
    String cause =
        process.isAlive()
            ? "did not answer within " + START_LIMIT.toSeconds() + " s"
            : "exited with status " + process.exitValue();
    kill();
    if (attempts == 1 || !PORT_TAKEN.matcher(Logs.read(log)).find()) {
      throw new SetupException(
          "%s did not start: %s %s. Its log ends:%s"
              .formatted(type.title(), command.get(0), cause, log()));
    }
    start(Sockets.freePort(), attempts - 1);
  }

  private SupervisedProcess launch(StartableType.Startup startup) {
    try {

      Files.createDirectories(data);
      for (Map.Entry<String, String> file : type.files(startup).entrySet()) {
        Files.writeString(data.resolve(file.getKey()), file.getValue());
      }
      List<String> words = new ArrayList<>(type.wrapper());
      words.addAll(command);
      words.addAll(type.arguments(startup));
      address = Sockets.loopback(startup.port());
      return SupervisedProcess.logged(words, data, log, environment);
    } catch (IOException e) {
      throw new SetupException(type.title() + " did not start: " + Reasons.of(e), e);
    }
  }

  @Override
  boolean alive() {
    return server != null && server.process().isAlive();
  }

  @Override
  String log() {
    return Logs.tail(Logs.read(log));
  }

  @Override
  Optional<Path> fullFolder() {
    return Optional.of(temporary.path())
        .filter(path -> path.toFile().getUsableSpace() < LEAST_ROOM);
  }

  @Override
  void stop() {
    if (server != null) {
      server.stop(type.stopSignal());
    }
  }

  @Override
  void kill() {
    if (server != null && type.forks()) {
      server.close();
    } else if (server != null) {
      server.kill();
    }
  }

  @Override
  void replace() {
    discard();
    try {
      TemporaryFolder.delete(data);
    } catch (IOException e) {
      throw new SetupException(
          "Cannot delete the data of " + type.title() + ": " + Reasons.of(e), e);
    }
    start();
  }

  @Override
  public void close() {
    try (temporary) {
      discard();
    }
  }

  /** Processes that share memory give it back only if they end in good order. */
  private void discard() {
    if (type.forks()) {
      stop();
    }
    kill();
  }
}
