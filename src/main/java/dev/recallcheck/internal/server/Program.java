package dev.recallcheck.internal.server;

import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;

/** How a kind of server is configured and recognised, wherever it runs. */
interface Program {

  /** Its name in messages. */
  String title();

  /** What follows the command. The server keeps its data in its working folder. */
  List<String> arguments(String host, int port);

  /** The files, by name, that it expects in its working folder. */
  Map<String, String> files(String host, int port);

  /** Whether this very server is ready there, and not another that took the port first. */
  boolean serves(InetSocketAddress address);
}
