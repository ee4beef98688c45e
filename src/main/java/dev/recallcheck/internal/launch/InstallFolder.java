package dev.recallcheck.internal.launch;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The folder of an install under way, and the means to run package managers in it. */
public record InstallFolder(Path path, Environment environment) {
  public static final List<String> CONDA_TOOLS = List.of("micromamba", "mamba", "conda");

  private static final Duration LIMIT = Duration.ofMinutes(15);

  /** Deleted when the install ends. */
  public Path temporary() {
    return path.resolve("tmp");
  }

  public InstallFolder with(String variable, String value) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    variables.put(variable, value);
    return new InstallFolder(path, new Environment(variables));
  }

  /** Returns the output, or throws with the end of it. */
  public String run(List<String> command, String... arguments) throws IOException {
    List<String> words = new ArrayList<>(command);
    words.addAll(List.of(arguments));
    String name = String.valueOf(Path.of(words.get(0)).getFileName());
    Path log = temporary().resolve("log");
    try (SupervisedProcess tool = SupervisedProcess.logged(words, temporary(), log, environment)) {
      boolean ended = tool.awaitExit(LIMIT);
      String output = Logs.read(log);
      if (!ended) {
        throw new IOException(
            name + " took over " + LIMIT.toMinutes() + " minutes" + Logs.tail(output));
      }
      int status = tool.process().exitValue();
      if (status != 0) {
        throw new IOException(name + " exited with status " + status + Logs.tail(output));
      }
      return output;
    }
  }

  /** Installs packages from conda-forge alone, and returns the folder of their programs. */
  public Path conda(Path tool, String... packages) throws IOException {
    Path prefix = path.resolve("env");
    // A private package cache, so that an interrupted download cannot spoil the user's own.
    with("CONDA_PKGS_DIRS", temporary().resolve("packages").toString())
        .run(
            List.of(
                tool.toString(),
                "create",
                "--yes",
                "--quiet",
                "--prefix",
                prefix.toString(),
                "--override-channels",
                "--channel",
                "conda-forge"),
            packages);
    return prefix.resolve("bin");
  }
}
