package dev.recallcheck.internal.init;

import dev.recallcheck.internal.SetupException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Where RecallCheck is. It is on no registry, so a new project has to be pointed there. */
public record Installation(Path jar) {
  static final String UNKNOWN_CHECKOUT = "/path/to/recallcheck";

  public static Installation running() {
    try {
      return new Installation(
          Path.of(Installation.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
    } catch (URISyntaxException e) {
      throw new SetupException("cannot tell where RecallCheck's jar is: " + e.getMessage(), e);
    }
  }

  String checkout() {
    Optional<Path> found =
        Stream.iterate(jar, Objects::nonNull, Path::getParent)
            .filter(folder -> Files.isDirectory(folder.resolve("bridge/python/src/recallcheck")))
            .findFirst();
    return found.map(Path::toString).orElse(UNKNOWN_CHECKOUT);
  }

  boolean isPythonPackage() {
    return Files.exists(jar.resolveSibling("__init__.py"));
  }
}
