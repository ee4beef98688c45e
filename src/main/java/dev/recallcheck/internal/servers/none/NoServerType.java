package dev.recallcheck.internal.servers.none;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.launch.Environment;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerType;
import java.io.IOException;
import java.net.Socket;
import java.util.function.Consumer;

/** A store that the gate cannot stand in front of, such as an embedded one. */
public final class NoServerType implements ServerType {
  @Override
  public String toString() {
    return "none";
  }

  @Override
  public boolean gated() {
    return false;
  }

  @Override
  public LiveServer open(ServerSpec spec, Consumer<String> announce, Environment environment) {
    if (spec.url() != null) {
      throw new SetupException("The server none takes no URL; for a service, choose http.");
    }
    return new NoServer(this, GatedWire.of("http"));
  }

  /** No request ever comes to its wire. */
  private record NoServer(@Override ServerType type, @Override GatedWire wire)
      implements LiveServer {
    @Override
    public String description() {
      return "its own store";
    }

    @Override
    public Socket connect() throws IOException {
      throw new IOException("there is no server");
    }
  }
}
