package dev.recallcheck;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.http.HttpConnection;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.Map;
import redis.clients.jedis.Jedis;

/** A real server on loopback that plays the part of one with somebody's data in it. */
final class UsersServer implements AutoCloseable {
  private final LiveServer server;
  final int port;

  UsersServer(ServerType type) {
    server =
        Servers.start(
            new ServerSpec(type, ServerSpec.Launch.PROCESS, null, null, false),
            System.err::println);
    try (Socket socket = server.connect()) {
      port = socket.getPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String url(String path) {
    return (server.type() == REDIS ? "redis" : "http") + "://127.0.0.1:" + port + path;
  }

  Jedis redis(int database) {
    Jedis redis = new Jedis("127.0.0.1", port, 60_000);
    redis.select(database);
    return redis;
  }

  /** A request to a Chroma, below the default tenant's databases. The JSON has single quotes. */
  static JsonNode chroma(int port, String method, String path, String body) throws IOException {
    try (Socket socket = new Socket("127.0.0.1", port)) {
      String target = "/api/v2/tenants/default_tenant/databases" + path;
      HttpConnection.Reply reply =
          HttpConnection.sendOn(
              socket, method, target, Map.of("Host", "localhost"), body.replace('\'', '"'));
      if (reply.status() >= 300) {
        throw new IOException(reply.body());
      }
      return new ObjectMapper().readTree(reply.body());
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
