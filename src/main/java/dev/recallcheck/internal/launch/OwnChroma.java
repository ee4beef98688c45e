package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.gate.Http;
import java.io.IOException;
import java.net.Socket;
import java.util.Map;

/** A Chroma of our own. */
final class OwnChroma extends OwnServer {

  /** Chroma keeps memory, descriptors and files for each collection, even across a reset. */
  static final int CLEANS_PER_PROCESS = 100;

  private final String name;
  private int cleans;

  /** The name comes from the caller, because every 1.x server calls itself 1.0.0. */
  OwnChroma(Runner runner, String name) {
    super(runner);
    this.name = name;
  }

  @Override
  public ServerType type() {
    return ServerType.CHROMA;
  }

  @Override
  public String description() {
    return name + " (" + origin() + ")";
  }

  @Override
  public synchronized void tidy() {
    if (!alive() || ++cleans >= CLEANS_PER_PROCESS) {
      clean();
    }
  }

  /** Deleting the collections would be faster, but their list metadata would haunt later ones. */
  @Override
  boolean empty() throws IOException {
    if (++cleans >= CLEANS_PER_PROCESS) {
      return false;
    }
    try (Socket socket = connect()) {
      socket.setSoTimeout(Sockets.REPLY_MILLIS);
      Map<String, String> headers = Map.of("Host", Sockets.LOOPBACK);
      return Http.send(socket, "POST", "/api/v2/reset", headers, "").status() == 200;
    }
  }

  @Override
  void afterReplace() {
    cleans = 0;
  }
}
