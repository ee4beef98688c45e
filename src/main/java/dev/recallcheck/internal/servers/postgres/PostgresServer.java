package dev.recallcheck.internal.servers.postgres;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerUrl;
import dev.recallcheck.internal.launch.Sockets;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;

/** What a started and a borrowed PostgreSQL have in common. */
interface PostgresServer extends LiveServer {
  ControlSession control();

  SetupException failure(String action, IOException cause);

  /** The address of a port of the gate. */
  static URI url(String user, int port, String database) {
    String name = ServerUrl.pathOf(user).substring(1);
    return URI.create(
        "postgresql://" + name + "@" + Sockets.LOOPBACK + ":" + port + ServerUrl.pathOf(database));
  }

  @Override
  default void advance(Duration by) {
    try {
      control().advance(by);
    } catch (IOException e) {
      throw failure("move the clock", e);
    }
  }
}
