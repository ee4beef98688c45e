package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The environment variables that decide where servers come from, and that child processes get. */
public record Environment(Map<String, String> variables) {

  public static Environment current() {
    return new Environment(System.getenv());
  }

  /** An empty variable counts as unset, as it does for most Unix tools. */
  Optional<String> get(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
  }

  /** The first of these programs that is on the PATH. */
  Optional<Path> find(String... programs) {
    String[] folders = get("PATH").orElse("").split(File.pathSeparator, -1);
    for (String program : programs) {
      for (String folder : folders) {
        Path file = Path.of(folder, program).toAbsolutePath();
        if (!folder.isEmpty() && runs(file)) {
          return Optional.of(file);
        }
      }
    }
    return Optional.empty();
  }

  /** The program of this name on the PATH, or at this path from our own working folder. */
  Path require(String program, ServerType server) {
    boolean isPath = program.contains("/");
    Optional<Path> file =
        isPath
            ? Optional.of(Path.of(program).toAbsolutePath()).filter(Environment::runs)
            : find(program);
    return file.orElseThrow(
        () ->
            new SetupException(
                "%s cannot start: there is no program %s%s"
                    .formatted(
                        server.title(), Show.visible(program), isPath ? "" : " on the PATH")));
  }

  private static boolean runs(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  Path cache() {
    String home = get("HOME").orElse(System.getProperty("user.home"));
    return get("RECALLCHECK_CACHE")
        .map(Path::of)
        .or(() -> get("XDG_CACHE_HOME").map(folder -> Path.of(folder, "recallcheck")))
        .orElseGet(() -> Path.of(home, ".cache", "recallcheck"))
        .toAbsolutePath();
  }

  /** Leaves out the values, which may be secrets. */
  @Override
  public String toString() {
    return "environment";
  }
}
