package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;

/**
 * Which server to use, and where to get it.
 *
 * @param url the user's own server, with its password or token
 * @param source what to run, in place of what RecallCheck would choose
 * @param persistent whether a server that we start writes its data to disk
 */
public record ServerSpec(
    ServerType type,
    Launch launch,
    @Nullable String url,
    @Nullable Source source,
    boolean persistent) {

  /** How a server that we start is run. */
  public enum Launch {
    AUTO,
    PROCESS,
    DOCKER
  }

  /** Something of the user's choice that runs the server. */
  public sealed interface Source {}

  /** A program that takes the same arguments as a built-in server's, by its name or its path. */
  public record Executable(String name) implements Source {}

  public record Image(String name) implements Source {}

  public record Container(Supplier<? extends GenericContainer<?>> supplier) implements Source {}

  public static ServerSpec of(ServerType type) {
    return new ServerSpec(type, Launch.AUTO, null, null, true);
  }

  /** Whether RecallCheck runs the server, and does not borrow it or do without. */
  boolean started() {
    return type instanceof StartableType && url == null;
  }

  /** Returns this, unless it has a setting that would have no effect on its server. */
  public ServerSpec applicable() {
    if (!persistent && !(started() && type.persistenceIsOptional())) {
      throw new SetupException(
          "persistence can be turned off only in a %s that RecallCheck runs"
              .formatted(ServerTypes.titles(ServerType::persistenceIsOptional)));
    }
    if (!started() && (source != null || launch != Launch.AUTO)) {
      throw new SetupException(
          "%s is for a %s that RecallCheck runs, not for %s"
              .formatted(
                  source instanceof Executable ? "a program" : "a runtime or an image",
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
