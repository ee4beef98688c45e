package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import org.jspecify.annotations.Nullable;

/**
 * Which server to use, and where to get it.
 *
 * @param url the user's own server, with its password or token
 * @param image the Docker image, in place of the official one
 * @param persistent whether a server that we start writes its data to disk
 */
public record ServerSpec(
    ServerType type,
    Launch launch,
    @Nullable String url,
    @Nullable String image,
    boolean persistent) {

  /** How a server that we start is run. */
  public enum Launch {
    AUTO,
    PROCESS,
    DOCKER
  }

  public static ServerSpec of(ServerType type) {
    return new ServerSpec(type, Launch.AUTO, null, null, true);
  }

  /** Returns this, unless it has a setting that would have no effect on its server. */
  public ServerSpec applicable() {
    boolean started = type instanceof StartableType && url == null;
    if (!persistent && !(started && type.persistenceIsOptional())) {
      throw new SetupException(
          "persistence can be turned off only in a %s that RecallCheck runs"
              .formatted(ServerTypes.titles(ServerType::persistenceIsOptional)));
    }
    if (!started && (image != null || launch != Launch.AUTO)) {
      throw new SetupException(
          "a runtime or an image is for a %s that RecallCheck runs, not for %s"
              .formatted(
                  ServerTypes.titles(StartableType.class::isInstance),
                  url == null ? "the server " + type : "a server given by URL"));
    }
    return this;
  }

  /** Leaves out the URL, which may hold a password. */
  @Override
  public String toString() {
    return type.toString();
  }
}
