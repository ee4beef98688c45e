package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.gate.Http;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The configuration of our own Chroma. */
final class ChromaProgram implements Program {
  private static final String CONFIG = "recallcheck.yaml";

  /** The allowed origin is the one setting that Chroma echoes, so it marks our server. */
  private final String identity = "http://" + UUID.randomUUID() + ".invalid";

  @Override
  public String title() {
    return "Chroma";
  }

  @Override
  public String executable() {
    return "chroma";
  }

  @Override
  public String officialImage() {
    return "chromadb/chroma:" + ChromaInstall.VERSION;
  }

  /** The official one names the executable itself. */
  @Override
  public boolean keepsEntrypoint() {
    return false;
  }

  @Override
  public List<String> install(Installer installer) {
    return installer.provide(ServerType.CHROMA, ChromaInstall.ROUTES, ChromaInstall.ADVICE);
  }

  @Override
  public LiveServer manage(Runner runner, boolean pinned) {
    return new OwnChroma(runner, pinned ? title() + " " + ChromaInstall.VERSION : title());
  }

  @Override
  public List<String> arguments(String host, int port) {
    return List.of("run", CONFIG);
  }

  @Override
  public Map<String, String> files(String host, int port) {
    return Map.of(
        CONFIG,
        """
        listen_address: "%s"
        port: %s
        persist_path: "store"
        allow_reset: true
        cors_allow_origins: ["%s"]
        """
            .formatted(host, port, identity));
  }

  @Override
  public boolean serves(InetSocketAddress address) {
    try (Socket socket = Sockets.open(address)) {
      socket.setSoTimeout(Sockets.PROBE_MILLIS);
      Map<String, String> headers = Map.of("Host", Sockets.LOOPBACK, "Origin", identity);
      Http.Reply reply = Http.send(socket, "GET", "/api/v2/heartbeat", headers, "");
      return reply.status() == 200
          && identity.equals(reply.headers().get("access-control-allow-origin"));
    } catch (IOException e) {
      return false;
    }
  }
}
