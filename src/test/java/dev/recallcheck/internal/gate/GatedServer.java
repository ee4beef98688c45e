package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.Servers;
import dev.recallcheck.internal.servers.redis.RedisSocket;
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
public final class GatedServer implements BeforeEachCallback, AfterEachCallback {
  public final Recorder traffic = new Recorder();
  public final AtomicLong clockOffset = new AtomicLong();

  private final ServerType type;
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private @Nullable LiveServer server;
  private @Nullable LiveServer borrowed;

  public GatedServer(ServerType type) {
    this.type = type;
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    server =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.create(GatedServer.class))
            .getOrComputeIfAbsent(type, GatedServer::start, LiveServer.class);
    server.clean();
  }

  private static LiveServer start(ServerType type) {
    var spec = new ServerSpec(type, ServerSpec.Launch.AUTO, null, null, false);
    return Servers.start(spec, System.err::println);
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  public LiveServer server() {
    if (server == null) {
      throw new IllegalStateException("no test is running");
    }
    return server;
  }

  public <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  public Port port() {
    return closing(Port.open(server(), traffic, clockOffset::get));
  }

  /** A port that treats the server as a user's own. */
  public Port port(GatedWire fence) {
    return closing(Port.open(new Fenced(server(), fence), traffic, clockOffset::get));
  }

  /** A port in front of one database of the server, borrowed as it is for a user's URL. */
  public Port borrowedPort(int database) throws IOException {
    if (borrowed == null) {
      try (Socket socket = server().connect()) {
        String url = "redis://127.0.0.1:" + socket.getPort() + "/" + database;
        var spec = new ServerSpec(type, ServerSpec.Launch.AUTO, url, null, false);
        borrowed = closing(Servers.start(spec, System.err::println));
      }
    }
    return closing(Port.open(borrowed, traffic, clockOffset::get));
  }

  public RawClient wire(Port port) throws IOException {
    return closing(new RawClient(port));
  }

  public RedisSocket client(Port port) throws IOException {
    return new RedisSocket(wire(port).socket);
  }

  /** A connection that goes around the gate. */
  public RedisSocket direct() throws IOException {
    return closing(new RedisSocket(server().connect()));
  }

  private record Fenced(Upstream server, GatedWire wire) implements Upstream {
    @Override
    public Socket connect() throws IOException {
      return server.connect();
    }

    @Override
    public boolean owned() {
      return false;
    }
  }
}
