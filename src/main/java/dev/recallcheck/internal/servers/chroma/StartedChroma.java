package dev.recallcheck.internal.servers.chroma;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.http.HttpConnection;
import dev.recallcheck.internal.launch.ServerRunner;
import dev.recallcheck.internal.launch.Sockets;
import dev.recallcheck.internal.launch.StartedServer;
import java.io.IOException;
import java.net.Socket;
import java.util.Map;

/** A Chroma that we started. */
final class StartedChroma extends StartedServer {
  private static final GatedWire WIRE = GatedWire.of("http");

  /** Chroma keeps memory, descriptors and files for each collection, even across a reset. */
  static final int CLEANS_PER_PROCESS = 100;

  private final String name;
  private int cleans;
  private boolean used;
  private boolean holdsLeftovers;

  /** Whether the layer has ever reached beyond the collections of its scenario's namespace. */
  private volatile boolean strayed;

  /** The name comes from the caller, because every 1.x server calls itself 1.0.0. */
  StartedChroma(ServerRunner runner, String name) {
    super(runner);
    this.name = name;
  }

  @Override
  public GatedWire wire() {
    return WIRE;
  }

  @Override
  protected String name() {
    return name;
  }

  /** A reset takes as long as a short scenario, so it is left out until the layer has strayed. */
  @Override
  public synchronized void prepare() {
    holdsLeftovers = used && !strayed;
    used = true;
    if (!holdsLeftovers || !alive() || ++cleans >= CLEANS_PER_PROCESS) {
      clean();
    }
  }

  @Override
  public void observe(Exchange exchange, String namespace) {
    if (!(exchange instanceof ChromaExchange request && request.keepsTo(namespace))) {
      strayed = true;
    }
  }

  @Override
  public synchronized boolean metLeftovers() {
    return holdsLeftovers && strayed;
  }

  /** Deleting the collections would be faster, but their list metadata would show in later ones. */
  @Override
  protected boolean empty() throws IOException {
    if (++cleans >= CLEANS_PER_PROCESS) {
      return false;
    }
    try (Socket socket = connect()) {
      socket.setSoTimeout(Sockets.REPLY_MILLIS);
      Map<String, String> headers = Map.of("Host", Sockets.LOOPBACK);
      return HttpConnection.sendOn(socket, "POST", "/api/v2/reset", headers, "").status() == 200;
    }
  }

  @Override
  protected void afterReplace() {
    cleans = 0;
  }
}
