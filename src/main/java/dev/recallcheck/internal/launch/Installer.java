package dev.recallcheck.internal.launch;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.InstallableType.Distribution;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** Installs a server into the user's cache, once. */
public record Installer(
    String name, Distribution distribution, Environment environment, Consumer<String> announce) {

  /** A file lock excludes other processes only. */
  private static final Object ONE_THREAD = new Object();

  /** Holds its own folder, since a moved install has wrong paths, and then the command. */
  private static final String MARKER = "installed";

  /**
   * One way to get a server.
   *
   * @param folder its folder in the cache
   * @param what the server, its version and where it comes from, in words
   * @param tools the programs that can do it, of which one must be on the PATH
   */
  public record Route(String folder, String what, List<String> tools, Steps steps) {
    /** Installs the package of conda-forge that has the name of its executable. */
    public static Route fromConda(String title, String executable, String version) {
      return new Route(
          title.toLowerCase(Locale.ROOT) + "-" + version,
          title + " " + version + " from conda-forge",
          InstallFolder.CONDA_TOOLS,
          (tool, folder) -> List.of(folder.conda(tool, executable, executable + "==" + version)));
    }
  }

  /** Fills a folder, and returns the command that runs the server. */
  public interface Steps {
    List<String> install(Path tool, InstallFolder folder) throws IOException;
  }

  /** The command of the first route that is installed, or else of the first that can be. */
  List<String> provide() {
    Path cache = environment.cache();
    try {
      Optional<List<String>> ready = installed();
      if (ready.isPresent()) {
        return ready.get();
      }
      Files.createDirectories(cache);
      synchronized (ONE_THREAD) {
        try (FileChannel lock = FileChannel.open(cache.resolve(name + ".lock"), CREATE, WRITE)) {
          if (lock.tryLock() == null) {
            announce.accept("Waiting for another run that is installing " + name + ".");
            lock.lock();
          }
          return installed().orElseGet(this::install);
        }
      }
    } catch (IOException e) {
      throw new SetupException(
          "Cannot use the cache %s (%s). Set RECALLCHECK_CACHE to a writable folder.\n%s"
              .formatted(cache, Reasons.of(e), distribution.advice()),
          e);
    }
  }

  private Optional<List<String>> installed() throws IOException {
    for (Route route : distribution.routes()) {
      Path folder = environment.cache().resolve(route.folder());
      Path marker = folder.resolve(MARKER);
      List<String> lines = Files.isRegularFile(marker) ? Files.readAllLines(marker) : List.of();
      if (lines.size() > 1
          && Path.of(lines.get(0)).equals(folder)
          && Files.isExecutable(Path.of(lines.get(1)))) {
        return Optional.of(lines.subList(1, lines.size()));
      }
    }
    return Optional.empty();
  }

  private List<String> install() {
    StringBuilder failures = new StringBuilder();
    for (Route route : distribution.routes()) {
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
        "Found no %s server, and could not install one.%s\n%s"
            .formatted(name, failures, distribution.advice()));
  }

  private List<String> install(Route route, Path tool) throws IOException {
    Path folder = environment.cache().resolve(route.folder());
    announce.accept("Installing " + route.what() + " into " + folder + " (once).");
    // Without a marker, whatever is there was interrupted.
    TemporaryFolder.delete(folder);
    InstallFolder target = new InstallFolder(folder, environment);
    try {
      Files.createDirectories(target.temporary());
      List<String> command = route.steps().install(tool, target);
      target.run(command, "--version");
      Path draft = target.temporary().resolve("marker");
      Files.writeString(draft, folder + "\n" + String.join("\n", command) + "\n");
      Files.move(draft, folder.resolve(MARKER), ATOMIC_MOVE);
      TemporaryFolder.delete(target.temporary());
      return command;
    } catch (IOException e) {
      TemporaryFolder.delete(folder);
      throw e;
    }
  }
}
