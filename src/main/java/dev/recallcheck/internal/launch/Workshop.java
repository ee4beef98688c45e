package dev.recallcheck.internal.launch;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The folder of an install under way, and the means to run package managers in it. */
record Workshop(Path folder, Environment environment) {
  static final List<String> CONDA_TOOLS = List.of("micromamba", "mamba", "conda");

  private static final Duration LIMIT = Duration.ofMinutes(15);

  /** Deleted when the install ends. */
  Path temporary() {
    return folder.resolve("tmp");
  }

  Workshop with(String variable, String value) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    variables.put(variable, value);
    return new Workshop(folder, new Environment(variables));
  }

  /** Returns the output, or throws with the end of it. */
  String run(List<String> command, String... arguments) throws IOException {
    List<String> words = new ArrayList<>(command);
    words.addAll(List.of(arguments));
    String name = String.valueOf(Path.of(words.get(0)).getFileName());
    try (Supervised process =
        Supervised.start(words, temporary(), temporary().resolve("log"), environment)) {
      if (!process.awaitExit(LIMIT)) {
        throw new IOException(
            name + " took over " + LIMIT.toMinutes() + " minutes" + Logs.tail(process.output()));
      }
      if (process.exitStatus() != 0) {
        throw new IOException(
            name + " exited with status " + process.exitStatus() + Logs.tail(process.output()));
      }
      return process.output();
    }
  }

  /** Installs packages from conda-forge alone, and returns the folder of their programs. */
  Path conda(Path tool, String... packages) throws IOException {
    Path prefix = folder.resolve("env");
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
