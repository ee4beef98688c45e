package dev.recallcheck.internal.launch;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.ContainerConfig;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A type of server that RecallCheck can run by itself, or else borrow one database of. */
public interface StartableType extends ServerType {
  /**
   * Where its program comes from.
   *
   * @param executable its name on a PATH
   * @param image the official Docker image
   * @param routes the ways to install it, the best first
   * @param advice what the user can do if none of them works
   */
  record Distribution(
      String executable, String image, List<Installer.Route> routes, String advice) {}

  /**
   * The settings of one start. The server keeps its data in its working folder.
   *
   * @param identity a random word, by which {@link #serves} knows this server from any other
   * @param persistent false if it is to write nothing to disk
   */
  record Startup(String host, int port, String identity, boolean persistent) {}

  Distribution distribution();

  /** What follows the executable on its command line. */
  List<String> arguments(Startup startup);

  /** What comes before the executable, if another program has to prepare for it. */
  default List<String> wrapper() {
    return List.of();
  }

  /** What a program from the PATH is missing, for which an install of our own is better. */
  default Optional<String> lackOf(Path program) {
    return Optional.empty();
  }

  /** The signal that stops it in good order, without waiting for its clients. */
  default String stopSignal() {
    return "TERM";
  }

  /** Whether it starts processes that leave its process group. */
  default boolean forks() {
    return false;
  }

  /** The files, by name, that it expects in its working folder. */
  default Map<String, String> files(Startup startup) {
    return Map.of();
  }

  /** Whether a local process may get this variable of the user's environment. */
  default boolean inherits(String variable) {
    return true;
  }

  /** Sets what a container of the image runs. */
  default void setCommand(
      CreateContainerCmd container, ContainerConfig image, List<String> arguments) {
    List<String> entrypoint = new ArrayList<>(wrapper());
    entrypoint.add(distribution().executable());
    container.withEntrypoint(entrypoint).withCmd(arguments);
  }

  /** Whether the server of this identity is ready there, and not another that took the port. */
  boolean serves(Socket socket, String identity) throws IOException;

  /**
   * Takes charge of a server that has started.
   *
   * @param pinned whether we chose its version
   */
  StartedServer started(ServerRunner runner, boolean pinned);

  /** The database that the URL names. Nothing is sent to it yet. */
  BorrowedServer at(String url);

  @Override
  default LiveServer open(ServerSpec spec, Consumer<String> announce, Environment environment) {
    String url = spec.url();
    return url != null ? at(url).borrow() : new Servers(this, spec, announce, environment).launch();
  }
}
