package dev.recallcheck;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.OwnServerType;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerSpec.Launch;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.spi.Program;
import dev.recallcheck.spi.ServerAction;
import dev.recallcheck.spi.Wire;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;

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
   * A server that RecallCheck does not know. Say how it is run, with {@link #runBy(Program)} or
   * {@link #in}, and how it is {@link #cleanedBy cleaned}.
   *
   * <pre>{@code
   * Server.of("valkey", Wire.resp())
   *     .runBy((host, port) -> List.of("valkey-server", "--port", "" + port, "--appendonly", "yes"))
   *     .cleanedBy(url -> new Jedis(url).flushAll());
   * }</pre>
   *
   * @param name in lower case, for reports and for {@link Context#server}
   */
  public static Server of(String name, Wire wire) {
    return new Server(
        ServerSpec.of(OwnServerType.named(name, Objects.requireNonNull(wire, "wire"))));
  }

  /** Runs a server of your own as a local process. */
  public Server runBy(Program program) {
    OwnServerType own = own("runBy(Program)");
    return as(new OwnServerType(own.name(), own.wire(), program, own.readiness(), own.cleaner()));
  }

  /**
   * Lets another program stand in for a built-in server, as {@code valkey-server} can for Redis. It
   * gets the same arguments, and is cleaned and aged in the same way.
   *
   * @param executable its name on the PATH, or its path
   */
  public Server runBy(String executable) {
    return launched(Launch.PROCESS, new ServerSpec.Executable(executable));
  }

  /** The same, with a path. */
  public Server runBy(Path executable) {
    return runBy(executable.toAbsolutePath().toString());
  }

  /**
   * Runs the server in a Testcontainers container. That of a server of your own runs as you have
   * set it up, and serves on its first exposed port. That of a built-in one gets RecallCheck's
   * command and port.
   *
   * @param container gives a new container each time, which has not been started
   */
  public Server in(Supplier<? extends GenericContainer<?>> container) {
    return launched(Launch.DOCKER, new ServerSpec.Container(container));
  }

  /**
   * Empties a server of your own before each scenario. Without this it is replaced by a new one,
   * which is far slower.
   */
  public Server cleanedBy(ServerAction cleaner) {
    OwnServerType own = own("cleanedBy");
    return as(new OwnServerType(own.name(), own.wire(), own.local(), own.readiness(), cleaner));
  }

  /**
   * For a server of your own that answers before it is ready. After each start, the action is
   * repeated until it does not throw. It must change no data.
   */
  public Server readyWhen(ServerAction readiness) {
    OwnServerType own = own("readyWhen");
    return as(new OwnServerType(own.name(), own.wire(), own.local(), readiness, own.cleaner()));
  }

  /**
   * Uses your own server, such as {@code redis://:password@host:6379/3}. Its database must be
   * empty, and it is never restarted or killed.
   */
  public Server url(String url) {
    Objects.requireNonNull(url, "url");
    return new Server(
        new ServerSpec(spec.type(), spec.launch(), url, spec.source(), spec.persistent()));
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
    return launched(Launch.DOCKER, new ServerSpec.Image(image));
  }

  /**
   * Runs a Redis that writes nothing to disk, and so loses everything in a restart. Of a server of
   * your own, it says that this is so.
   */
  public Server withoutPersistence() {
    return new Server(new ServerSpec(spec.type(), spec.launch(), spec.url(), spec.source(), false));
  }

  private static Server named(String type) {
    return new Server(ServerSpec.of(ServerTypes.named(type)));
  }

  private Server launched(Launch launch, ServerSpec.@Nullable Source source) {
    return new Server(new ServerSpec(spec.type(), launch, spec.url(), source, spec.persistent()));
  }

  private OwnServerType own(String setting) {
    if (spec.type() instanceof OwnServerType own) {
      return own;
    }
    throw new SetupException(
        setting + " is for a server from Server.of, and " + spec.type() + " is built in");
  }

  private Server as(OwnServerType type) {
    return new Server(
        new ServerSpec(type, spec.launch(), spec.url(), spec.source(), spec.persistent()));
  }
}
