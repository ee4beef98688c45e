package dev.recallcheck.internal.gate;

import java.io.IOException;
import java.net.Socket;

/** The real server, as the gate sees it. */
public interface Upstream {

  /** Asked once for each connection. */
  GatedWire wire();

  /** Opens a connection that is ready for use: logged in, and on the right database. */
  Socket connect() throws IOException;

  /** Whether we started it, and so may restart and kill it. */
  boolean owned();
}
