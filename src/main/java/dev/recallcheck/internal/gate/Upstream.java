package dev.recallcheck.internal.gate;

import java.io.IOException;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/** The real server, as the gate sees it. */
public interface Upstream {

  Protocol protocol();

  /** Opens a connection, ready for use: for a user's Redis, logged in and on the right database. */
  Socket connect() throws IOException;

  /** The part of a user's server that the layer must stay inside; null on a server of our own. */
  @Nullable Fence fence();
}
