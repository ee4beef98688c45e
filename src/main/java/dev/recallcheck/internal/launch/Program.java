package dev.recallcheck.internal.launch;

import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;

/** How a kind of server is obtained, configured and recognised, wherever it runs. */
interface Program {

  /** Its name in messages. */
  String title();

  /** Its name on a PATH. */
  String executable();

  String officialImage();

  /** Whether an image's entrypoint, if it has one, takes the executable as its first argument. */
  boolean keepsEntrypoint();

  /** The command that runs the copy in the user's cache. */
  List<String> install(Installer installer);

  /** What follows the command. The server keeps its data in its working folder. */
  List<String> arguments(String host, int port);

  /** The files, by name, that it expects in its working folder. */
  Map<String, String> files(String host, int port);

  /** Whether this very server is ready there, and not another that took the port first. */
  boolean serves(InetSocketAddress address);

  /**
   * Takes charge of a server that has started.
   *
   * @param pinned whether we chose its version
   */
  LiveServer manage(Runner runner, boolean pinned);
}
