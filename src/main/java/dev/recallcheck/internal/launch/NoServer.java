package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.gate.Fence;
import java.io.IOException;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/** Stands in for the server of a layer that needs none from us. */
final class NoServer extends UnmanagedServer {
  @Override
  public ServerType type() {
    return ServerType.NONE;
  }

  @Override
  public String description() {
    return "its own store";
  }

  @Override
  public Socket connect() throws IOException {
    throw new IOException("there is no server");
  }

  @Override
  public @Nullable Fence fence() {
    return null;
  }
}
