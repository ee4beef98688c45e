package dev.recallcheck.internal.launch;

import org.jspecify.annotations.Nullable;

/**
 * Which server to use, and where to get it.
 *
 * @param url the user's own server, with its password or token
 * @param image the Docker image, in place of the official one
 * @param persistent whether our own Redis writes its data to disk
 */
public record ServerSpec(
    ServerType type,
    Launch launch,
    @Nullable String url,
    @Nullable String image,
    boolean persistent) {

  /** How a server of our own is run. */
  public enum Launch {
    AUTO,
    PROCESS,
    DOCKER
  }

  public static ServerSpec of(ServerType kind) {
    return new ServerSpec(kind, Launch.AUTO, null, null, true);
  }

  /** Leaves out the URL, which may hold a password. */
  @Override
  public String toString() {
    return type.toString();
  }
}
