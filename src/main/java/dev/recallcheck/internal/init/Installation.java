package dev.recallcheck.internal.init;

import dev.recallcheck.internal.SetupException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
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
    for (Path folder = jar; folder != null; folder = folder.getParent()) {
      if (Files.isDirectory(folder.resolve("bridge/python/src/recallcheck"))) {
        return folder.toString();
      }
    }
    return UNKNOWN_CHECKOUT;
  }

  /** The npm package that carries this jar, or else that of the checkout. */
  String nodePackage() {
    boolean carried = Files.exists(jar.resolveSibling("src/jar.js"));
    return carried ? String.valueOf(jar.getParent()) : checkout() + "/bridge/node";
  }

  /** Whether a file in the folder can import that package as it is. */
  boolean isNodePackageOf(Path folder) {
    return Stream.iterate(folder.toAbsolutePath(), Objects::nonNull, Path::getParent)
        .map(each -> each.resolve("node_modules/recallcheck").normalize())
        .anyMatch(jar::startsWith);
  }

  boolean isPythonPackage() {
    return Files.exists(jar.resolveSibling("__init__.py"));
  }
}
