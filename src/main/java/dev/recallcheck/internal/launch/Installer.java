package dev.recallcheck.internal.launch;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Installs a server into the user's cache, once. */
final class Installer {

  /** A file lock excludes other processes only. */
  private static final Object ONE_THREAD = new Object();

  /**
   * One way to get a server.
   *
   * @param folder its folder in the cache
   * @param what such as {@code Redis 8.8.0 from conda-forge}
   * @param tools the programs that can do it, of which one must be on the PATH
   */
  record Route(String folder, String what, List<String> tools, Steps steps) {}

  /** Fills a folder, and returns the command that runs the server. */
  interface Steps {
    List<String> install(Path tool, Workshop workshop) throws IOException;
  }

  private final Environment environment;
  private final Consumer<String> announce;
  private final Path cache;

  Installer(Environment environment, Consumer<String> announce) {
    this.environment = environment;
    this.announce = announce;
    this.cache = environment.cache();
  }

  /**
   * The command of the first route that is installed, or else of the first that can be.
   *
   * @param advice what the user can do if none works
   */
  List<String> provide(ServerType kind, List<Route> routes, String advice) {
    try {
      Optional<List<String>> ready = installed(routes);
      if (ready.isPresent()) {
        return ready.get();
      }
      Files.createDirectories(cache);
      synchronized (ONE_THREAD) {
        try (FileChannel lock = FileChannel.open(cache.resolve(kind + ".lock"), CREATE, WRITE)) {
          if (lock.tryLock() == null) {
            announce.accept("Waiting for another run that is installing " + kind + ".");
            lock.lock();
          }
          return installed(routes).orElseGet(() -> install(kind, routes, advice));
        }
      }
    } catch (IOException e) {
      throw new SetupException(
          "Cannot use the cache %s (%s). Set RECALLCHECK_CACHE to a writable folder.\n%s"
              .formatted(cache, Reasons.of(e), advice),
          e);
    }
  }

  private Optional<List<String>> installed(List<Route> routes) throws IOException {
    for (Route route : routes) {
      if (Files.isRegularFile(marker(route))) {
        // The marker starts with its folder: an install that was moved has wrong paths in it.
        List<String> lines = Files.readAllLines(marker(route));
        if (lines.size() > 1
            && Path.of(lines.get(0)).equals(cache.resolve(route.folder()))
            && Files.isExecutable(Path.of(lines.get(1)))) {
          return Optional.of(lines.subList(1, lines.size()));
        }
      }
    }
    return Optional.empty();
  }

  private List<String> install(ServerType kind, List<Route> routes, String advice) {
    StringBuilder failures = new StringBuilder();
    for (Route route : routes) {
      Optional<Path> tool = environment.find(route.tools().toArray(String[]::new));
      String failure = "needs " + String.join(" or ", route.tools()) + " on the PATH";
      if (tool.isPresent()) {
        try {
          return install(route, tool.get());
        } catch (IOException e) {
          failure = Reasons.of(e);
        }
      }
      failures.append("\n  ").append(route.what()).append(": ").append(failure);
    }
    throw new SetupException(
        "Found no %s server, and could not install one.%s\n%s".formatted(kind, failures, advice));
  }

  private List<String> install(Route route, Path tool) throws IOException {
    Path folder = cache.resolve(route.folder());
    announce.accept("Installing " + route.what() + " into " + folder + " (once).");
    // Without a marker, whatever is there was interrupted.
    Scratch.delete(folder);
    Workshop workshop = new Workshop(folder, environment);
    try {
      Files.createDirectories(workshop.temporary());
      List<String> command = route.steps().install(tool, workshop);
      workshop.run(command, "--version");
      Path draft = workshop.temporary().resolve("marker");
      Files.writeString(draft, folder + "\n" + String.join("\n", command) + "\n");
      Files.move(draft, marker(route), ATOMIC_MOVE);
      Scratch.delete(workshop.temporary());
      return command;
    } catch (IOException e) {
      Scratch.delete(folder);
      throw e;
    }
  }

  private Path marker(Route route) {
    return cache.resolve(route.folder()).resolve("installed");
  }
}
