package dev.recallcheck.internal.servers.redis;

import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.Sockets;
import java.io.IOException;
import java.net.Socket;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** RecallCheck's own connection to a Redis, past the gate. It is opened again when it breaks. */
final class RedisControl {

  /** Opens a connection that is ready for use. */
  interface Connector {
    Socket connect() throws IOException;
  }

  private final Connector server;
  private @Nullable RedisSocket client;

  RedisControl(Connector server) {
    this.server = server;
  }

  /** The value of a line in the answer to INFO. */
  static Optional<String> field(String info, String name) {
    return info.lines()
        .filter(line -> line.startsWith(name + ":"))
        .map(line -> line.substring(name.length() + 1))
        .findFirst();
  }

  /** Runs a command once, on a connection that has just been seen to work. */
  @Nullable Object call(Object... command) throws IOException {
    if (client != null) {
      try {
        // Not every command can be repeated, so a connection that idled out must show first.
        client.call("PING");
      } catch (IOException e) {
        disconnect();
      }
    }
    return client().call(command);
  }

  /** Runs a command that may be run twice, which saves the test of the connection. */
  @Nullable Object repeatable(Object... command) throws IOException {
    try {
      return client().call(command);
    } catch (RedisSocket.ErrorReply e) {
      throw e;
    } catch (IOException e) {
      disconnect();
      return call(command);
    }
  }

  /** The connection, with no test of it first. */
  RedisSocket client() throws IOException {
    if (client == null || client.isBroken()) {
      disconnect();
      Socket socket = server.connect();
      socket.setSoTimeout(Sockets.REPLY_MILLIS);
      client = new RedisSocket(socket);
    }
    return client;
  }

  String info(String section) throws IOException {
    return String.valueOf(call("INFO", section));
  }

  /** Such as {@code Redis 8.8.0}; without the version where INFO is forbidden. */
  String name(ServerType type) {
    try {
      return field(info("server"), type + "_version")
          .map(version -> type.title() + " " + version)
          .orElse(type.title());
    } catch (IOException e) {
      return type.title();
    }
  }

  void disconnect() {
    if (client != null) {
      client.close();
      client = null;
    }
  }
}
