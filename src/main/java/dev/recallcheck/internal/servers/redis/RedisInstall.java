package dev.recallcheck.internal.servers.redis;

import dev.recallcheck.internal.launch.InstallFolder;
import dev.recallcheck.internal.launch.Installer.Route;
import dev.recallcheck.internal.launch.StartableType;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to get Redis without root. */
final class RedisInstall {
  private static final String VERSION = "8.8.0";

  static final StartableType.Distribution DISTRIBUTION =
      new StartableType.Distribution(
          "redis-server",
          "redis:" + VERSION,
          List.of(
              Route.fromConda("Redis", "redis-server", VERSION),
              new Route(
                  "redis-debian",
                  "Redis from the system's Debian packages",
                  List.of("apt-get"),
                  RedisInstall::fromDebian)),
          "Run `sudo apt-get install redis-server` or `brew install redis`, start Docker,"
              + " or give the URL of an empty Redis database.");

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

  private static List<String> fromDebian(Path aptGet, InstallFolder folder) throws IOException {
    download(aptGet, folder);
    Path root = folder.path().resolve("root");
    try (DirectoryStream<Path> packages = Files.newDirectoryStream(folder.temporary(), "*.deb")) {
      for (Path file : packages) {
        folder.run(List.of("dpkg", "-x", file.toString(), root.toString()));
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

  private static void download(Path aptGet, InstallFolder folder) throws IOException {
    Path state = folder.temporary();
    Files.createDirectories(state.resolve("lists/partial"));
    Files.createDirectories(state.resolve("cache/archives/partial"));
    Path config = Files.writeString(state.resolve("apt.conf"), APT_CONFIG.formatted(state));
    List<String> apt = List.of(aptGet.toString(), "--quiet", "--config-file", config.toString());
    folder.run(apt, "update");
    // The plan names just the libraries that this system lacks.
    String plan =
        folder.run(apt, "install", "--simulate", "--no-install-recommends", "redis-server");
    Stream<String> missing =
        plan.lines().filter(line -> line.startsWith("Inst ")).map(line -> line.split(" ", 3)[1]);
    folder.run(
        apt,
        Stream.concat(Stream.of("download", "redis-server", "redis-tools"), missing)
            .distinct()
            .toArray(String[]::new));
  }
}
