package dev.recallcheck.internal.servers.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.launch.DebianPackages;
import dev.recallcheck.internal.launch.InstallFolder;
import dev.recallcheck.internal.launch.InstallableType;
import dev.recallcheck.internal.launch.Installer.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The ways to get PostgreSQL and pgvector without root. */
final class PostgresInstall {
  private static final String VERSION = "18.6";
  private static final String PACKAGE = "postgresql-";

  static final InstallableType.Distribution DISTRIBUTION =
      new InstallableType.Distribution(
          "postgres",
          "pgvector/pgvector:0.8.1-pg18",
          List.of(
              new Route(
                  "postgres-" + VERSION,
                  "PostgreSQL " + VERSION + " from conda-forge",
                  InstallFolder.CONDA_TOOLS,
                  (tool, folder) ->
                      List.of(
                          folder.conda(tool, "postgres", "postgresql==" + VERSION, "pgvector"))),
              new Route(
                  "postgres-debian",
                  "PostgreSQL from the system's Debian packages",
                  List.of("apt-get"),
                  PostgresInstall::fromDebian)),
          "Put the folder with `postgres` and `initdb` on the PATH, start Docker,"
              + " or give the URL of an empty PostgreSQL database.");

  private PostgresInstall() {}

  /** Whether the install of this server has pgvector, as far as its {@code pg_config} tells. */
  static boolean hasVectors(Path server) {
    try {
      Process config =
          new ProcessBuilder(
                  server.toRealPath().resolveSibling("pg_config").toString(), "--sharedir")
              .start();
      String shared = new String(config.getInputStream().readAllBytes(), UTF_8).strip();
      return Files.exists(Path.of(shared, "extension", "vector.control"));
    } catch (IOException e) {
      return false;
    }
  }

  /** The newest version that the release has. Not every release has pgvector. */
  private static List<String> fromDebian(Path aptGet, InstallFolder folder) throws IOException {
    DebianPackages debian = DebianPackages.listed(aptGet, folder);
    List<String> known = debian.named(PACKAGE);
    String server =
        known.stream()
            .filter(name -> name.matches(PACKAGE + "\\d\\d"))
            .max(Comparator.naturalOrder())
            .orElseThrow(() -> new IOException("it has no PostgreSQL server"));
    return debian.unpack(
        "usr/lib/postgresql/" + server.substring(PACKAGE.length()) + "/bin/postgres",
        Stream.of(server, server + "-pgvector").filter(known::contains).toList());
  }
}
