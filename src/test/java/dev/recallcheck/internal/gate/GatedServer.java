package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.Servers;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A real server, shared by the whole run, and whatever one test opens in front of it. */
final class GatedServer implements BeforeEachCallback, AfterEachCallback {
  final Recorder traffic = new Recorder();
  final AtomicLong clockOffset = new AtomicLong();

  private final ServerType kind;
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private @Nullable LiveServer server;
  private @Nullable LiveServer borrowed;

  GatedServer(ServerType kind) {
    this.kind = kind;
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    server =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.create(GatedServer.class))
            .getOrComputeIfAbsent(kind, GatedServer::start, LiveServer.class);
    server.clean();
  }

  private static LiveServer start(ServerType kind) {
    var spec = new ServerSpec(kind, ServerSpec.Launch.AUTO, null, null, false);
    return Servers.start(spec, System.err::println);
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  LiveServer server() {
    if (server == null) {
      throw new IllegalStateException("no test is running");
    }
    return server;
  }

  <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  Port port() {
    return closing(Port.open(server(), traffic, clockOffset::get));
  }

  /** A port that treats the server as a user's own. */
  Port port(Fence fence) {
    return closing(Port.open(new Fenced(server(), fence), traffic, clockOffset::get));
  }

  /** A port in front of one database of the server, borrowed as it is for a user's URL. */
  Port borrowedPort(int database) throws IOException {
    if (borrowed == null) {
      try (Socket socket = server().connect()) {
        String url = "redis://127.0.0.1:" + socket.getPort() + "/" + database;
        var spec = new ServerSpec(kind, ServerSpec.Launch.AUTO, url, null, false);
        borrowed = closing(Servers.start(spec, System.err::println));
      }
    }
    return closing(Port.open(borrowed, traffic, clockOffset::get));
  }

  RawClient wire(Port port) throws IOException {
    return closing(new RawClient(port));
  }

  RespClient client(Port port) throws IOException {
    return new RespClient(wire(port).socket);
  }

  /** A connection that goes around the gate. */
  RespClient direct() throws IOException {
    return closing(new RespClient(server().connect()));
  }

  private record Fenced(Upstream server, Fence fence) implements Upstream {
    @Override
    public Protocol protocol() {
      return server.protocol();
    }

    @Override
    public Socket connect() throws IOException {
      return server.connect();
    }
  }
}
