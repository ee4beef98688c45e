package dev.recallcheck.internal.servers.chroma;

import dev.recallcheck.internal.http.HttpConnection;
import dev.recallcheck.internal.launch.BorrowedServer;
import dev.recallcheck.internal.launch.InstallableType;
import dev.recallcheck.internal.launch.ServerRunner;
import dev.recallcheck.internal.launch.ServerUrl;
import dev.recallcheck.internal.launch.Sockets;
import dev.recallcheck.internal.launch.StartedServer;
import dev.recallcheck.spi.Program;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Chroma, and how one that we start is configured. */
public final class ChromaType implements InstallableType {
  private static final String CONFIG = "recallcheck.yaml";
  private static final String SETTINGS =
      """
      listen_address: "%s"
      port: %s
      persist_path: "store"
      allow_reset: true
      cors_allow_origins: ["%s"]
      """;

  @Override
  public String toString() {
    return "chroma";
  }

  @Override
  public String title() {
    return "Chroma";
  }

  @Override
  public List<String> reservedKeys() {
    return List.of("chroma:document");
  }

  @Override
  public Duration searchTime() {
    return Duration.ofSeconds(60);
  }

  @Override
  public Distribution distribution() {
    return ChromaInstall.DISTRIBUTION;
  }

  @Override
  public Program program(String identity, boolean persistent) {
    return new Program() {
      @Override
      public List<String> command(String host, int port) {
        return List.of(distribution().executable(), "run", CONFIG);
      }

      @Override
      public Map<String, String> files(String host, int port) {
        return Map.of(CONFIG, SETTINGS.formatted(host, port, origin(identity)));
      }
    };
  }

  /** Its own variables override the file, and could point our resets at the user's data. */
  @Override
  public boolean inherits(String variable) {
    return !variable.startsWith("CHROMA_");
  }

  @Override
  public boolean serves(Socket socket, String identity) throws IOException {
    Map<String, String> headers = Map.of("Host", Sockets.LOOPBACK, "Origin", origin(identity));
    HttpConnection.Reply reply =
        HttpConnection.sendOn(socket, "GET", "/api/v2/heartbeat", headers, "");
    return reply.status() == 200 && reply.origin().equals(origin(identity));
  }

  /** The allowed origin is the one setting that Chroma echoes, so it carries the identity. */
  private static String origin(String identity) {
    return "http://" + identity + ".invalid";
  }

  @Override
  public StartedServer started(ServerRunner runner, boolean pinned) {
    return new StartedChroma(runner, pinned ? title() + " " + ChromaInstall.VERSION : title());
  }

  @Override
  public BorrowedServer at(String url) {
    String rest = "[:token@]host[:port][/tenant/database]";
    return new BorrowedChroma(
        ServerUrl.parse(new ServerUrl.Form(this, "http", 80, 443, rest), url));
  }
}
