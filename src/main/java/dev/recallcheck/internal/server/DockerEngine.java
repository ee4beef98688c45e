package dev.recallcheck.internal.server;

import java.io.IOException;
import java.io.Reader;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Tells whether Docker is worth trying. Testcontainers takes seconds, and logs errors, to say no.
 */
final class DockerEngine {

  private DockerEngine() {}

  static boolean listens(Environment environment) {
    return addresses(environment).stream().anyMatch(DockerEngine::accepts);
  }

  /** Where Testcontainers would look. An address that the user set is the only one tried. */
  private static List<String> addresses(Environment environment) {
    Optional<String> chosen = environment.get("DOCKER_HOST").or(() -> configured(environment));
    if (chosen.isPresent()) {
      return List.of(chosen.get());
    }
    Stream<Path> folders =
        Stream.concat(
            environment.get("XDG_RUNTIME_DIR").map(Path::of).stream(),
            Stream.of(
                Path.of("/var/run"),
                environment.home().resolve(".docker/run"),
                environment.home().resolve(".docker/desktop")));
    return folders.map(folder -> "unix://" + folder.resolve("docker.sock")).toList();
  }

  private static Optional<String> configured(Environment environment) {
    Properties settings = new Properties();
    Path file = environment.home().resolve(".testcontainers.properties");
    try (Reader reader = Files.newBufferedReader(file)) {
      settings.load(reader);
    } catch (IOException | IllegalArgumentException e) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        settings.getProperty("tc.host", settings.getProperty("docker.host")));
  }

  private static boolean accepts(String address) {
    try {
      if (address.startsWith("unix://")) {
        SocketChannel.open(UnixDomainSocketAddress.of(address.substring("unix://".length())))
            .close();
      } else {
        URI uri = URI.create(address);
        Sockets.open(new InetSocketAddress(uri.getHost(), uri.getPort())).close();
      }
      return true;
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }
}
