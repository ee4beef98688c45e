package dev.recallcheck.internal.launch;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The packages of the system's own Debian release, which are unpacked and so need no root. */
public record DebianPackages(List<String> aptGet, InstallFolder folder) {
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

  /** Fetches the lists of packages. */
  public static DebianPackages listed(Path aptGet, InstallFolder folder) throws IOException {
    Path state = folder.temporary();
    Files.createDirectories(state.resolve("lists/partial"));
    Files.createDirectories(state.resolve("cache/archives/partial"));
    Path config = Files.writeString(state.resolve("apt.conf"), APT_CONFIG.formatted(state));
    List<String> apt = List.of(aptGet.toString(), "--quiet", "--config-file", config.toString());
    folder.run(apt, "update");
    return new DebianPackages(apt, folder);
  }

  /** The names of the packages that begin with the prefix. */
  public List<String> named(String prefix) throws IOException {
    List<String> aptCache = new ArrayList<>(aptGet);
    aptCache.set(0, "apt-cache");
    return folder.run(aptCache, "pkgnames", prefix).lines().toList();
  }

  /** Unpacks packages with the libraries that they lack, and gives the command of one program. */
  public List<String> unpack(String program, List<String> packages) throws IOException {
    download(packages);
    Path root = folder.path().resolve("root");
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder.temporary(), "*.deb")) {
      for (Path file : files) {
        folder.run(List.of("dpkg", "-x", file.toString(), root.toString()));
      }
    }
    try (Stream<Path> files = Files.walk(root)) {
      String libraries =
          files
              .filter(file -> String.valueOf(file.getFileName()).matches("lib.*\\.so(\\..*)?"))
              .map(file -> String.valueOf(file.getParent()))
              .distinct()
              .collect(Collectors.joining(":"));
      return List.of(
          "/usr/bin/env", "LD_LIBRARY_PATH=" + libraries, root.resolve(program).toString());
    }
  }

  private void download(List<String> packages) throws IOException {
    List<String> simulate = new ArrayList<>(aptGet);
    simulate.addAll(List.of("install", "--simulate", "--no-install-recommends"));
    // The plan names just the libraries that this system lacks.
    String plan = folder.run(simulate, packages.toArray(String[]::new));
    Stream<String> missing =
        plan.lines().filter(line -> line.startsWith("Inst ")).map(line -> line.split(" ", 3)[1]);
    Stream<String> all = Stream.concat(packages.stream(), missing).distinct();
    folder.run(aptGet, Stream.concat(Stream.of("download"), all).toArray(String[]::new));
  }
}
