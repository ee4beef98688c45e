package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;

/**
 * Tells whether an engine listens at an address that Testcontainers names. Its own way of asking
 * takes seconds and logs errors where there is none, and goes on past a dead {@code DOCKER_HOST}.
 */
final class DockerEngine {

  private DockerEngine() {}

  /** An address that the user set is the only one tried. */
  static boolean listens(Environment environment) {
    return environment
        .get("DOCKER_HOST")
        .map(Stream::of)
        .orElseGet(DockerEngine::knownToTestcontainers)
        .anyMatch(DockerEngine::accepts);
  }

  static void require(Environment environment) {
    if (!listens(environment)) {
      throw new SetupException(
          "No Docker engine answers. Start Docker, set DOCKER_HOST, or use the process runtime.");
    }
  }

  private static Stream<String> knownToTestcontainers() {
    return ServiceLoader.load(DockerClientProviderStrategy.class).stream()
        .flatMap(
            provider -> {
              try {
                return Stream.of(provider.get().getTransportConfig().getDockerHost().toString());
              } catch (RuntimeException | ServiceConfigurationError notHere) {
                return Stream.empty();
              }
            });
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
