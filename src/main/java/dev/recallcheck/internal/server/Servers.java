package dev.recallcheck.internal.server;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Provides a real server from the first source that has one. */
public final class Servers {

  private Servers() {}

  /**
   * Returns a server that is ready and empty.
   *
   * @param announce told of anything slow or lasting, such as an install
   * @throws dev.recallcheck.internal.SetupException if there is none to be had
   */
  public static LiveServer start(ServerSpec spec, Consumer<String> announce) {
    return start(spec, announce, Environment.current());
  }

  static LiveServer start(ServerSpec spec, Consumer<String> announce, Environment environment) {
    boolean redis = spec.kind() == ServerKind.REDIS;
    Program program = redis ? new RedisProgram(spec.persistent()) : new ChromaProgram();
    Optional<Path> onPath = environment.find(redis ? "redis-server" : "chroma");
    Installer installer = new Installer(environment, announce);
    List<String> command =
        onPath
            .map(path -> List.of(path.toString()))
            .orElseGet(
                () ->
                    redis
                        ? installer.provide(spec.kind(), RedisInstall.ROUTES, RedisInstall.ADVICE)
                        : installer.provide(spec.kind(), ChromaInstall.ROUTES, ChromaInstall.ADVICE));
    Runner runner = new ProcessRunner(program, command, environment, Sockets::freePort);
    try {
      runner.start();
    } catch (RuntimeException e) {
      runner.close();
      throw e;
    }
    return redis
        ? new OwnRedis(runner)
        : new OwnChroma(runner, onPath.isPresent() ? "Chroma" : "Chroma " + ChromaInstall.VERSION);
  }
}
