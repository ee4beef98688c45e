package dev.recallcheck.internal.launch;

import dev.recallcheck.spi.Program;
import java.io.IOException;
import java.net.Socket;
import java.util.List;

/** A type of server that RecallCheck runs by itself, whether it is built in or a user's own. */
public interface StartableType extends ServerType {
  /**
   * How to run one.
   *
   * @param identity a random word, by which {@link #serves} knows this server from any other
   * @param persistent false if it is to write nothing to disk
   */
  Program program(String identity, boolean persistent);

  /** What comes before the executable, if another program has to prepare for it. */
  default List<String> wrapper() {
    return List.of();
  }

  /** Whether it starts processes that leave its process group. */
  default boolean forks() {
    return false;
  }

  /** Whether a local process may get this variable of the user's environment. */
  default boolean inherits(String variable) {
    return true;
  }

  /** Whether the server of this identity is ready there, and not another that took the port. */
  boolean serves(Socket socket, String identity) throws IOException;

  /**
   * Takes charge of a server that has started.
   *
   * @param pinned whether we chose its version
   */
  StartedServer started(ServerRunner runner, boolean pinned);
}
