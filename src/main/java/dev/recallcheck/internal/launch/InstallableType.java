package dev.recallcheck.internal.launch;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.ContainerConfig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A built-in type of server, which RecallCheck can find or install, or else borrow a database of.
 */
public interface InstallableType extends StartableType {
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

  Distribution distribution();

  /** What a program from the PATH is missing, for which an install of our own is better. */
  default Optional<String> lackOf(Path program) {
    return Optional.empty();
  }

  /** Sets what a container of the image runs. */
  default void setCommand(
      CreateContainerCmd container, ContainerConfig image, List<String> arguments) {
    List<String> entrypoint = new ArrayList<>(wrapper());
    entrypoint.add(distribution().executable());
    container.withEntrypoint(entrypoint).withCmd(arguments);
  }

  /** The database that the URL names. Nothing is sent to it yet. */
  BorrowedServer at(String url);

  @Override
  default LiveServer open(ServerSpec spec, Consumer<String> announce, Environment environment) {
    String url = spec.url();
    return url != null ? at(url).borrow() : new Servers(this, spec, announce, environment).launch();
  }
}
