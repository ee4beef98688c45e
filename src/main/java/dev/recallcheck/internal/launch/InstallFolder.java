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
    Path log = temporary().resolve("log");
    try (SupervisedProcess tool = SupervisedProcess.logged(words, temporary(), log, environment)) {
      boolean ended = tool.awaitExit(LIMIT);
      String output = Logs.read(log);
      if (ended && tool.process().exitValue() == 0) {
        return output;
      }
      String problem =
          ended
              ? " exited with status " + tool.process().exitValue()
              : " took over " + LIMIT.toMinutes() + " minutes";
      throw new IOException(Path.of(words.get(0)).getFileName() + problem + Logs.tail(output));
    }
  }

  /** Installs packages from conda-forge alone, and returns the path of one of their programs. */
  public String conda(Path tool, String program, String... packages) throws IOException {
    Path prefix = path.resolve("env");
    List<String> create = new ArrayList<>(List.of(tool.toString(), "create", "--yes", "--quiet"));
    create.addAll(List.of("--prefix", prefix.toString()));
    create.addAll(List.of("--override-channels", "--channel", "conda-forge"));
    // A private package cache, so that an interrupted download cannot spoil the user's own.
    with("CONDA_PKGS_DIRS", temporary().resolve("packages").toString()).run(create, packages);
    return prefix.resolve("bin").resolve(program).toString();
  }
}
