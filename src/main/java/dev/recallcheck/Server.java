package dev.recallcheck;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerSpec.Launch;
import dev.recallcheck.internal.launch.ServerTypes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The real server that a layer is checked on. By default RecallCheck runs its own: a program on the
 * PATH, else a Docker container, else one that it installs into the user's cache.
 *
 * <p>It is immutable: each setting returns a new one.
 */
public final class Server {
  final ServerSpec spec;

  private Server(ServerSpec spec) {
    this.spec = spec;
  }

  /** A Redis, emptied before each scenario. */
  public static Server redis() {
    return named("redis");
  }

  /** A Chroma, on which no scenario sees the data of another. */
  public static Server chroma() {
    return named("chroma");
  }

  /** A PostgreSQL with pgvector, whose database is empty when a scenario starts. */
  public static Server postgres() {
    return named("postgres");
  }

  /**
   * Your own HTTP memory service, such as {@code http://localhost:8080/api}. The layer reaches it
   * through the gate, at {@link Context#url}. Nothing empties it, so the adapter must keep
   * scenarios apart by {@link Context#namespace}.
   */
  public static Server http(String url) {
    Server service = named("http").url(url);
    Secrets.rememberInside(url);
    return service;
  }

  /**
   * No server and no gate, for a store that is embedded or that the test runs itself. One instance
   * serves all clients, and races run freely. The adapter must keep scenarios apart, by {@link
   * Context#dir} or {@link Context#namespace}.
   */
  public static Server none() {
    return named("none");
  }

  /**
   * Uses your own server, such as {@code redis://:password@host:6379/3}. Its database must be
   * empty, and it is never restarted or killed.
   */
  public Server url(String url) {
    Objects.requireNonNull(url, "url");
    return new Server(
        new ServerSpec(spec.type(), spec.launch(), url, spec.image(), spec.persistent()));
  }

  /** Runs the server as a local process, never in Docker. */
  public Server asProcess() {
    return launched(Launch.PROCESS, null);
  }

  /** Runs the official image in Docker. */
  public Server inDocker() {
    return launched(Launch.DOCKER, null);
  }

  /** Runs this image in Docker. */
  public Server inDocker(String image) {
    return launched(Launch.DOCKER, image);
  }

  /** Runs a Redis that writes nothing to disk, and so loses everything in a restart. */
  public Server withoutPersistence() {
    return new Server(new ServerSpec(spec.type(), spec.launch(), spec.url(), spec.image(), false));
  }

  private static Server named(String type) {
    return new Server(ServerSpec.of(ServerTypes.named(type)));
  }

  private Server launched(Launch launch, @Nullable String image) {
    return new Server(new ServerSpec(spec.type(), launch, spec.url(), image, spec.persistent()));
  }
}
