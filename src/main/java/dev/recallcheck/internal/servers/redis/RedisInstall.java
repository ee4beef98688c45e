package dev.recallcheck.internal.servers.redis;

import dev.recallcheck.internal.launch.DebianPackages;
import dev.recallcheck.internal.launch.InstallFolder;
import dev.recallcheck.internal.launch.InstallableType;
import dev.recallcheck.internal.launch.Installer.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The ways to get Redis without root. */
final class RedisInstall {
  private static final String VERSION = "8.8.0";

  static final InstallableType.Distribution DISTRIBUTION =
      new InstallableType.Distribution(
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

  private RedisInstall() {}

  private static List<String> fromDebian(Path aptGet, InstallFolder folder) throws IOException {
    return DebianPackages.listed(aptGet, folder)
        .unpack("usr/bin/redis-server", List.of("redis-server", "redis-tools"));
  }
}
