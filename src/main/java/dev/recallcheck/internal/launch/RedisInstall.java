package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.launch.Installer.Route;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to get Redis without root. */
final class RedisInstall {
  static final String VERSION = "8.8.0";

  static final String ADVICE =
      "Run `sudo apt-get install redis-server` or `brew install redis`, start Docker,"
          + " or give the URL of an empty Redis database.";

  static final List<Route> ROUTES =
      List.of(
          new Route(
              "redis-" + VERSION,
              "Redis " + VERSION + " from conda-forge",
              Workshop.CONDA_TOOLS,
              RedisInstall::fromConda),
          new Route(
              "redis-debian",
              "Redis from the system's Debian packages",
              List.of("apt-get"),
              RedisInstall::fromDebian));

  /** Private lists, as the system's may be empty or old, and none of the hooks that need root. */
  private static final String APT_CONFIG =
      """
      Dir::State::Lists "%1$s/lists";
      Dir::Cache "%1$s/cache";
      Acquire::Languages "none";
      #clear APT::Update::Pre-Invoke;
      #clear APT::Update::Post-Invoke;
      #clear APT::Update::Post-Invoke-Success;
      """;

  private RedisInstall() {}

  private static List<String> fromConda(Path tool, Workshop workshop) throws IOException {
    Path programs = workshop.conda(tool, "redis-server==" + VERSION);
    return List.of(programs.resolve("redis-server").toString());
  }

  private static List<String> fromDebian(Path aptGet, Workshop workshop) throws IOException {
    download(aptGet, workshop);
    Path root = workshop.folder().resolve("root");
    try (DirectoryStream<Path> packages = Files.newDirectoryStream(workshop.temporary(), "*.deb")) {
      for (Path file : packages) {
        workshop.run(List.of("dpkg", "-x", file.toString(), root.toString()));
      }
    }
    String libraries;
    try (Stream<Path> files = Files.walk(root)) {
      libraries =
          files
              .filter(file -> String.valueOf(file.getFileName()).matches("lib.*\\.so(\\..*)?"))
              .map(file -> String.valueOf(file.getParent()))
              .distinct()
              .collect(Collectors.joining(":"));
    }
    return List.of(
        "/usr/bin/env",
        "LD_LIBRARY_PATH=" + libraries,
        root.resolve("usr/bin/redis-server").toString());
  }

  private static void download(Path aptGet, Workshop workshop) throws IOException {
    Path state = workshop.temporary();
    Files.createDirectories(state.resolve("lists/partial"));
    Files.createDirectories(state.resolve("cache/archives/partial"));
    Path config = Files.writeString(state.resolve("apt.conf"), APT_CONFIG.formatted(state));
    List<String> apt = List.of(aptGet.toString(), "--quiet", "--config-file", config.toString());
    workshop.run(apt, "update");
    // The plan names just the libraries that this system lacks.
    String plan =
        workshop.run(apt, "install", "--simulate", "--no-install-recommends", "redis-server");
    Stream<String> missing =
        plan.lines().filter(line -> line.startsWith("Inst ")).map(line -> line.split(" ", 3)[1]);
    workshop.run(
        apt,
        Stream.concat(Stream.of("download", "redis-server", "redis-tools"), missing)
            .distinct()
            .toArray(String[]::new));
  }
}
