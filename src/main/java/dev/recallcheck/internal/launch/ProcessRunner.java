package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.net.InetSocketAddress;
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
final class ProcessRunner implements Runner {
  private static final int PORT_ATTEMPTS = 5;

  /** A write that failed for want of room may have given some of it back. */
  private static final long LEAST_ROOM = 4 << 20;

  private static final Pattern PORT_TAKEN =
      Pattern.compile("already in use|AddrInUse|is not available", Pattern.CASE_INSENSITIVE);

  /** Picks the port to try next. */
  interface Ports {
    int next() throws IOException;
  }

  private final Program program;
  private final List<String> command;
  private final Environment environment;
  private final Ports ports;
  private final Scratch scratch;
  private final Path data;
  private @Nullable Supervised process;
  private volatile InetSocketAddress address = Sockets.loopback(0);

  ProcessRunner(Program program, List<String> command, Environment environment, Ports ports) {
    this.program = program;
    this.command = command;
    this.environment = forServer(environment);
    this.ports = ports;
    try {
      this.scratch = Scratch.create();
    } catch (IOException e) {
      throw new SetupException(
          "Cannot make a data folder for " + program.title() + ": " + Reasons.of(e), e);
    }
    this.data = scratch.path().resolve("data");
  }

  private static Environment forServer(Environment environment) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    // These override Chroma's configuration file, and could point our resets at the user's data.
    variables.keySet().removeIf(name -> name.startsWith("CHROMA_") || name.startsWith("OTEL_"));
    variables.put("ANONYMIZED_TELEMETRY", "False");
    // Redis refuses to start under a locale that is not installed.
    variables.put("LC_ALL", "C");
    return new Environment(variables);
  }

  @Override
  public void start() {
    for (int attempt = 1; ; attempt++) {
      Supervised started = launch();
      process = started;
      if (Readiness.await(program, () -> address, started::alive)) {
        return;
      }
      String cause =
          started.alive()
              ? "did not answer within " + Readiness.LIMIT.toSeconds() + " s"
              : "exited with status " + started.exitStatus();
      kill();
      String log = started.output();
      if (attempt == PORT_ATTEMPTS || !PORT_TAKEN.matcher(log).find()) {
        throw new SetupException(
            "%s did not start: %s %s. Its log ends:%s"
                .formatted(program.title(), command.get(0), cause, Logs.tail(log)));
      }
    }
  }

  private Supervised launch() {
    try {
      int port = ports.next();
      Files.createDirectories(data);
      for (Map.Entry<String, String> file : program.files(Sockets.LOOPBACK, port).entrySet()) {
        Files.writeString(data.resolve(file.getKey()), file.getValue());
      }
      List<String> words = new ArrayList<>(command);
      words.addAll(program.arguments(Sockets.LOOPBACK, port));
      address = Sockets.loopback(port);
      return Supervised.start(words, data, scratch.path().resolve("log"), environment);
    } catch (IOException e) {
      throw new SetupException(program.title() + " did not start: " + Reasons.of(e), e);
    }
  }

  @Override
  public boolean alive() {
    return process != null && process.alive();
  }

  @Override
  public String log() {
    return Logs.tail(process == null ? "" : process.output());
  }

  @Override
  public Optional<Path> fullFolder() {
    return Optional.of(scratch.path()).filter(path -> path.toFile().getUsableSpace() < LEAST_ROOM);
  }

  @Override
  public void stop() {
    if (process != null) {
      process.stop();
    }
  }

  @Override
  public void kill() {
    if (process != null) {
      process.close();
    }
  }

  @Override
  public void replace() {
    kill();
    try {
      Scratch.delete(data);
    } catch (IOException e) {
      throw new SetupException(
          "Cannot delete the data of " + program.title() + ": " + Reasons.of(e), e);
    }
    start();
  }

  @Override
  public InetSocketAddress address() {
    return address;
  }

  @Override
  public String origin() {
    return "process";
  }

  @Override
  public void close() {
    try (scratch) {
      kill();
    }
  }
}
