package dev.recallcheck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Runs the command line, in this JVM or in a new one. */
public final class Commands {
  private Commands() {}

  /** What a command came to. */
  public record Ran(int exit, String out, String err) {
    public JsonNode json() throws IOException {
      assertThat(out.lines()).as(err).hasSize(1);
      return new ObjectMapper().readTree(out);
    }
  }

  public static Ran run(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit = Main.run(args, new PrintWriter(out, true), new PrintWriter(err, true));
    return new Ran(exit, out.toString(), err.toString());
  }

  /** Runs the words of a line, in which DIR stands for the folder. */
  public static Ran runIn(Path folder, String line) {
    return run(
        Stream.of(line.split(" "))
            .filter(word -> !word.isEmpty())
            .map(word -> word.replace("DIR", folder.toString()))
            .toArray(String[]::new));
  }

  /** Runs a process to its end. */
  public static Ran run(ProcessBuilder builder) throws Exception {
    Process process = builder.start();
    // Both are read at once, or the process could block on the one that is full.
    FutureTask<byte[]> err = new FutureTask<>(process.getErrorStream()::readAllBytes);
    new Thread(err).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Ran(process.waitFor(), out, new String(err.get(), UTF_8));
  }

  public static ProcessBuilder inNewJvm(String... args) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of(args));
    return new ProcessBuilder(command);
  }

  /** An orphan that is dead may stay listed until someone reaps it, but has no command line. */
  public static void awaitGone(ProcessHandle process) {
    for (int tries = 0; tries < 500 && process.info().command().isPresent(); tries++) {
      LockSupport.parkNanos(20_000_000);
    }
    assertThat(process.info().command()).isEmpty();
  }

  /** The command for the test's hand-written child, with its arguments. */
  public static String child(String arguments) {
    return "python3 -S src/test/resources/child.py " + arguments;
  }
}
