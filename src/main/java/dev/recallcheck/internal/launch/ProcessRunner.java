package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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

  /** {@code command} takes the place of the first word of the type's own, unless it is empty. */
  ProcessRunner(
      StartableType type, boolean persistent, List<String> command, Environment environment) {
    this(type, persistent, command, environment, "process");
  }

  ProcessRunner(
      StartableType type,
      boolean persistent,
      List<String> command,
      Environment environment,
      String origin) {
    super(type, persistent, origin);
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
    List<String> words = words(port);
    server = launch(words, port);
    Process process = server.process();
    if (awaitServing(() -> address, process::isAlive)) {
      return;
    }
    String cause =
        process.isAlive()
            ? "did not answer within " + START_LIMIT.toSeconds() + " s" + unready
            : "exited with status " + process.exitValue();
    kill();
    if (attempts == 1 || !PORT_TAKEN.matcher(Logs.read(log)).find()) {
      throw new SetupException(
          "%s did not start: %s %s. Its log ends:%s"
              .formatted(type.title(), words.get(0), cause, log()));
    }
    start(Sockets.freePort(), attempts - 1);
  }

  private List<String> words(int port) {
    List<String> own = program.command(Sockets.LOOPBACK, port);
    return Stream.concat(command.stream(), own.stream().skip(command.isEmpty() ? 0 : 1)).toList();
  }

  private SupervisedProcess launch(List<String> words, int port) {
    try {
      Files.createDirectories(data);
      for (Map.Entry<String, String> file : program.files(Sockets.LOOPBACK, port).entrySet()) {
        Files.writeString(data.resolve(file.getKey()), file.getValue());
      }
      address = Sockets.loopback(port);
      List<String> wrapped = Stream.concat(type.wrapper().stream(), words.stream()).toList();
      return SupervisedProcess.logged(wrapped, data, log, environment);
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
      server.stop(program.stopSignal());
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
